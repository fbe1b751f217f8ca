// How a game hears of what happens.
import type { Entity } from "./game.js";
import type { Value } from "./sample.js";

/** Something that happened to an entity. By itself: it came into view, or left it. */
export interface Change {
  readonly entity: Entity;
  readonly kind: string;
  readonly tick: number;
}

/** A behaviour entered a state. */
export interface StateChange extends Change {
  readonly state: string;
  readonly leaf: boolean;
}

/** A layer of an animator entered a state. */
export interface AnimatorChange extends Change {
  readonly layer: string;
  readonly state: string;
}

/** A variable took another value or rate, or was revealed or hidden. Sample it for the value. */
export interface VariableChange extends Change {
  readonly name: string;
}

/** A behaviour fired a trigger, or emitted an event: then its entity need not be in view. */
export interface GameEvent extends Change {
  readonly name: string;
  /** What it carries, in the order of its fields. A trigger carries nothing. */
  readonly values: ReadonlyMap<string, Value>;
}

/** A clip that a layer is playing passed one of its events. */
export interface ClipEvent extends Change {
  readonly name: string;
  readonly layer: string;
  readonly clip: string;
  /** Of the clip in its state: each clip of a blend fires its own events. */
  readonly weight: number;
}

/** A message of this client's changed nothing. The session goes on. */
export interface Refusal {
  readonly name: string;
  /** For people. Show it as text. */
  readonly reason: string;
}

/**
 * The client missed the ticks from `from` up to `tick`. Every entity has just left, and those that
 * are still in view enter again.
 */
export interface Gap {
  readonly from: number;
  readonly tick: number;
  /** The timeline has started again on `tick`, which may be before `from`. */
  readonly restarted: boolean;
  /** It has, and `game` is another object: drop whatever came from the old one. */
  readonly reloaded: boolean;
}

/** Why a server may say goodbye, in the order of the wire's values. */
export const goodbyes = [
  "shutdown",
  "version_mismatch",
  "malformed",
  "too_large",
  "too_fast",
  "too_slow",
  "silent",
  "full",
  "bad_parameters",
  "unauthorized",
  "expired",
  "replaced",
  "moved",
  "room_closed",
] as const;

export type Reason =
  | (typeof goodbyes)[number]
  | "other" // A goodbye that this version does not know. The client gives the rest itself.
  | "left"
  | "bad_url"
  | "unreachable"
  | "connection_lost"
  | "server_silent"
  | "bad_frame";

export interface Closure {
  readonly reason: Reason;
  /** For people. It may hold the server's own words, so show it as text. */
  readonly message: string;
}

/**
 * Each fires once, when the timeline reaches its tick. Those of one tick fire in the order listed
 * here. A callback may sample, set controls, send and close, but must not update its session.
 */
export interface Callbacks {
  onEnter?(change: Change): void;
  onState?(change: StateChange): void;
  onAnimator?(change: AnimatorChange): void;
  onChange?(change: VariableChange): void;
  onEvent?(event: GameEvent): void;
  onClipEvent?(event: ClipEvent): void;
  onLeave?(change: Change): void;
  /** On its tick, after the leaves that it causes and before anything else. */
  onGap?(gap: Gap): void;
  /** It has no tick, and fires in the next update, after those that have. */
  onRefusal?(refusal: Refusal): void;
  /** The last of all. Whatever had arrived is played first, without waiting for its time. */
  onClose?(closure: Closure): void;
}
