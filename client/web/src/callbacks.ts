// How a game hears of what happens.
import type { Entity } from "./game.js";
import type { GameTypes, KindName, NameOf, ValueMap } from "./game_types.js";

/** Something that happened to an entity. By itself: it came into view, or left it. */
export interface Change<Kind extends string = string> {
  readonly entity: Entity;
  readonly kind: Kind;
  readonly tick: number;
}

/** A behaviour entered a state. */
export type StateChange<G extends GameTypes = GameTypes> = {
  [K in KindName<G>]: Change<K> & {
    readonly state: G["kinds"][K]["states"];
    readonly leaf: boolean;
  };
}[KindName<G>];

/** A layer of an animator entered a state. */
export interface AnimatorChange<G extends GameTypes = GameTypes> extends Change<KindName<G>> {
  readonly layer: string;
  readonly state: string;
}

/** A variable took another value or rate, or was revealed or hidden. Sample it for the value. */
export type VariableChange<G extends GameTypes = GameTypes> = {
  [K in KindName<G>]: Change<K> & { readonly name: NameOf<G["kinds"][K]["variables"]> };
}[KindName<G>];

/** A behaviour fired a trigger, or emitted an event: then its entity need not be in view. */
export type GameEvent<G extends GameTypes = GameTypes> = {
  [E in NameOf<G["events"]>]: Change<KindName<G>> & {
    readonly name: E;
    /** What it carries, in the order of its fields. A trigger carries nothing. */
    readonly values: ValueMap<G["events"][E]>;
  };
}[NameOf<G["events"]>];

/** A clip that a layer is playing passed one of its events. */
export interface ClipEvent<G extends GameTypes = GameTypes> extends Change<KindName<G>> {
  readonly name: string;
  readonly layer: string;
  readonly clip: string;
  /** Of the clip in its state: each clip of a blend fires its own events. */
  readonly weight: number;
}

/** The server refused a message, or the message could not be delivered. The session goes on. */
export interface Refusal {
  readonly name: string;
  /** For people. Show it as text. */
  readonly reason: string;
  /** It was sent and never confirmed, so the server may have acted on it. */
  readonly mayHaveArrived: boolean;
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
  /** The player has arrived in another room, whose entities, player and level are its own. */
  readonly travelled: boolean;
}

/** Why a server may say goodbye. */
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
  "travel",
  "unavailable",
] as const;

/** "other" is a goodbye that this version does not know. The client gives the rest itself. */
export const ownReasons = [
  "other",
  "left",
  "bad_url",
  "unreachable",
  "connection_lost",
  "server_silent",
  "bad_frame",
] as const;

export type Reason = (typeof goodbyes | typeof ownReasons)[number];

export interface Closure {
  readonly reason: Reason;
  /** For people. It may hold the server's own words, so show it as text. */
  readonly message: string;
}

/**
 * Each fires once, when the timeline reaches its tick. Those of one tick fire in the order listed
 * here. A callback may sample, set controls, send and close, but must not update its session.
 */
export interface Callbacks<G extends GameTypes = GameTypes> {
  onEnter?(change: Change<KindName<G>>): void;
  onState?(change: StateChange<G>): void;
  onAnimator?(change: AnimatorChange<G>): void;
  onChange?(change: VariableChange<G>): void;
  onEvent?(event: GameEvent<G>): void;
  onClipEvent?(event: ClipEvent<G>): void;
  onLeave?(change: Change<KindName<G>>): void;
  /** On its tick, after the leaves that it causes and before anything else. */
  onGap?(gap: Gap): void;
  /** It has no tick, and fires in the next update, after those that have. */
  onRefusal?(refusal: Refusal): void;
  /** The last of all. Whatever had arrived is played first, without waiting for its time. */
  onClose?(closure: Closure): void;
}
