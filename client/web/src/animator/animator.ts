// What an animator can show, and what a layer is playing. Times are in fixed ticks.
import type { Fixed } from "../fixed.js";
import type { LayerMask } from "../sample.js";
import type { MotionType } from "../wire.js";

/** An entity's variables at one moment. */
export type Words = readonly bigint[];

/** A number, or a float parameter in its place. */
export type Operand = (words: Words) => Fixed;

export interface Clip {
  readonly name: string;
  readonly length: Fixed;
  readonly loops: boolean;
  /** By rising time. */
  readonly events: readonly { readonly name: string; readonly time: Fixed }[];
}

export interface Point {
  readonly x: Fixed;
  readonly y: Fixed;
}

/** Its point is where it plays alone. */
export interface BlendChild extends Point {
  readonly motion: Motion;
  /** In a direct blend. */
  readonly weight: Operand;
  readonly backwards: boolean;
  /** Loops. */
  readonly cycleOffset: Fixed;
}

export interface Blend {
  readonly type: Exclude<MotionType, MotionType.Clip>;
  /** The point that picks between the children. */
  readonly x: Operand;
  readonly y: Operand;
  /** At least one. */
  readonly children: readonly BlendChild[];
}

export type Motion = Clip | Blend;

export interface AnimatorState {
  readonly name: string;
  readonly path: string;
  readonly motion: Motion;
  /** Loops. */
  readonly cycleOffset: Operand;
  /** Loops. It places the motion, in place of the state's clock. */
  readonly time: Operand | undefined;
}

export interface Layer {
  readonly name: string;
  readonly states: readonly AnimatorState[];
  readonly weight: Operand;
  readonly additive: boolean;
  readonly mask: LayerMask | undefined;
  /** The index of the layer whose tracks it plays: its own, unless it is synced. */
  readonly source: number;
}

/** One state that a layer is playing. */
export interface Track {
  readonly state: number;
  /** At `LayerState.since`. */
  readonly time: Fixed;
  /** Of one loop; above zero. */
  readonly length: Fixed;
  /** Added to the time on each tick. */
  readonly speed: Fixed;
  /** Its part of the pose that the fade started from. */
  readonly share: Fixed;
}

/** A layer from tick `since` until its next change. */
export interface LayerState {
  readonly since: number;
  /** The tick on which the current state, and its fade, began. */
  readonly entered: number;
  readonly fade: Fixed;
  /** The first is the current state, which fades in over the others. */
  readonly tracks: [Track, ...Track[]];
}
