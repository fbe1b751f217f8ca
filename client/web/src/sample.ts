// One entity at one moment: all that is needed to draw it.

import type { Entity } from "./game.js";
import type { GameTypes, KindName, ValueMap } from "./game_types.js";

/** Metres in right-handed axes, with Y up. */
export interface Vector {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface ActiveState<Name extends string = string> {
  readonly name: Name;
  /** A tick. */
  readonly entered: number;
}

export interface ClipSample {
  /** Empty for no motion at all: for its weight, earlier layers show. */
  readonly name: string;
  /** Its name in the model or the sheet: `name`, unless the animator maps it or it has facings. */
  readonly animation: string;
  /** Seconds from the clip's start. */
  readonly time: number;
  /** The clip's length in seconds, as the game's files give it. */
  readonly length: number;
  readonly weight: number;
  /** The entity's position already follows this clip's root, so keep the model's root in place. */
  readonly rootMotion: boolean;
  /** Draw it flipped left to right. */
  readonly mirrored: boolean;
  /** The index of the frame to draw in the kind's sheet, if it has one. */
  readonly frame: number | undefined;
}

/** The part of a skeleton that a layer moves. */
export interface LayerMask {
  /** Of a humanoid: "head", "left_arm". */
  readonly parts: readonly string[];
  /** Names or paths. A bone is moved if the nearest listed bone at or above it is among `bones`. */
  readonly bones: readonly string[];
  readonly except: readonly string[];
}

export interface LayerSample {
  readonly name: string;
  /** The current state, even while it is still fading in. Empty if the layer has no states. */
  readonly state: string;
  /** The same, through the machines around it: "Combat/Sword". */
  readonly path: string;
  /** The tick on which that state, and its fade, began. */
  readonly entered: number;
  /** Ticks. */
  readonly fade: number;
  /**
   * The current state's come first. The weights sum to 1, direct blends aside. A clip is listed
   * once for each state or blend that plays it.
   */
  readonly clips: readonly ClipSample[];
  /** Of the whole layer, over those before it. */
  readonly weight: number;
  /** It adds to those instead of replacing them. */
  readonly additive: boolean;
  /** Absent if it moves every bone. The same object in every sample of its kind. */
  readonly mask: LayerMask | undefined;
}

/**
 * A float, an int and an entity are numbers. A trigger is true during the tick on which it fired.
 * An enum is the name of its choice, and a row is its key; either may be "none".
 */
export type Scalar = number | boolean | string | Vector;

/** A record is an object, a list an array and a map a Map. Only the server sends those. */
export type Value = Scalar | RecordValue | readonly Value[] | ReadonlyMap<Value, Value>;

export type RecordValue = Readonly<Record<string, Scalar>>;

export interface SampleOf<Kind extends string, State extends string, Variables> {
  readonly kind: Kind;
  /** The entity that owns it, such as the one that spawned it. Zero is nobody. */
  readonly owner: Entity;
  readonly position: Vector;
  /** Degrees, from 0 up to but not including 360. 0 faces +Z and 90 faces +X. */
  readonly yaw: number;
  /** The behaviour's active states that this client may see, in the order of its file. */
  readonly states: readonly ActiveState<State>[];
  /** Those of them that have no children. */
  readonly leaves: readonly ActiveState<State>[];
  /** Whether one of them makes the entity's blocker solid. */
  readonly blocks: boolean;
  readonly layers: readonly LayerSample[];
  /**
   * Those that this client may see at the time, the animator's parameters among them. A list or a
   * map is the same object from one sample to the next, until it changes.
   */
  readonly variables: Variables;
}

/** With a game's types, testing `kind` narrows the states and the variables. */
export type Sample<G extends GameTypes = GameTypes> = {
  [K in KindName<G>]: SampleOf<K, G["kinds"][K]["states"], ValueMap<G["kinds"][K]["variables"]>>;
}[KindName<G>];
