// What entities are doing now, as the routes under `/admin/rooms/NAME/entities` give it.
import type { Entity, VariableType } from "@statecast/client";
import type { Place, Point, StateId } from "./kinds";

export interface Summary {
  readonly id: Entity;
  readonly kind: string;
  /** Its name in the level, or its player's user. Otherwise empty. */
  readonly name: string;
  readonly is_player: boolean;
  readonly position: Point;
  readonly leaves: readonly string[];
  /** The corners that it is heading for. */
  readonly path: readonly Point[];
}

/**
 * `GET /entities?search=WORDS&near=X,Y,Z`. Each word must be an entity's id, or part of its kind,
 * its name or an active state's name.
 */
export interface EntityList {
  /** The room's machine, and then the nearest matches. */
  readonly entities: readonly Summary[];
  /** How many would be listed if the list had no limit. */
  readonly total: number;
}

export interface Variable {
  readonly name: string;
  readonly type: VariableType;
  /** As a person would type it. For a record, a list or a map, the JSON of each member in order. */
  readonly value: string | readonly string[];
  readonly choices: readonly string[];
  /** Empty unless something other than the machine writes it. */
  readonly set_by: string;
}

export interface Reading {
  readonly name: string;
  readonly value: string;
}

export interface Activity {
  readonly state: StateId;
  readonly name: string;
  readonly place: Place;
  readonly status: "running" | "succeeded" | "failed";
  /** The innermost activities, if this activity is made of others. */
  readonly running: readonly string[];
  readonly readings: readonly Reading[];
}

/** A transition of a behaviour or of an animator, and what holds it back. */
export interface Candidate {
  readonly transition: string;
  readonly verdict: string;
  readonly readings: readonly Reading[];
}

export interface Sense {
  readonly name: string;
  /** The nearest entities that it could notice, and whether it will on the next tick. */
  readonly subjects: readonly {
    /** Null if the verdict is about no entity, as a probe's is. */
    readonly entity: Entity | null;
    readonly kind: string;
    readonly noticed: boolean;
    /** "out of range: 14.2 m, and it sees 10 m" */
    readonly verdict: string;
  }[];
}

export interface Layer {
  readonly name: string;
  readonly weight: number;
  /** The current state, and then those that it is fading in over. `state` indexes the layer's. */
  readonly states: readonly { readonly state: number; readonly weight: number }[];
  /** The id of the transition that began that cross-fade, if it is known. */
  readonly fading: string | null;
  /** Every clip of those states, even one that has no weight in its blend. */
  readonly clips: readonly {
    readonly state: number;
    readonly name: string;
    readonly weight: number;
    readonly seconds: number;
    /** Why its blend gives it no weight. Empty if the blend gives it some. */
    readonly reason: string;
  }[];
  /** The values that the blends of those states read. */
  readonly readings: readonly Reading[];
  /**
   * The transitions from the current state and from any state, in the order of trying, as they
   * stand for the next tick. Those that a cross-fade shuts out come last.
   */
  readonly candidates: readonly Candidate[];
  /** For each of the layer's states, why it does not show. Empty for one that does. */
  readonly reasons: readonly string[];
}

/** `GET /entities/ID` */
export interface EntityDetails extends Summary {
  readonly tick: number;
  readonly active: readonly { readonly state: StateId; readonly since: number }[];
  /** Why the whole machine is not running, if it is held. */
  readonly hold: string;
  readonly activities: readonly Activity[];
  readonly variables: readonly Variable[];
  readonly candidates: readonly Candidate[];
  readonly senses: readonly Sense[];
  readonly layers: readonly Layer[];
}
