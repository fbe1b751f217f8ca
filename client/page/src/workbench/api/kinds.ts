// A kind's definitions, as `GET /admin/rooms/NAME/kinds/KIND` gives them.
import type { VariableType } from "@statecast/client";

export type Point = readonly [x: number, y: number, z: number];
/** An index into `Kind.states`. State 0 is the machine itself. It changes with each reload. */
export type StateId = number;

export interface Place {
  /** From the game's folder. */
  readonly file: string;
  /** From 1. It is 0 for the file as a whole. */
  readonly line: number;
  /** From 1, in Unicode characters. */
  readonly column: number;
}

export interface State {
  readonly name: string;
  /** "Alive/Fight/Chase". It is empty for the machine itself. */
  readonly path: string;
  readonly type: "leaf" | "compound" | "parallel" | "final" | "history" | "deep_history";
  readonly parent: StateId | null;
  readonly initial: readonly StateId[];
  /** The name of its activity, such as "follow". Empty if it has none. */
  readonly activity: string;
  /** In YAML, that of the state's key. */
  readonly place: Place;
}

export interface Transition {
  /** "Alive/Fight#2" is the third transition of that state, and "#0" the machine's first. */
  readonly id: string;
  readonly source: StateId;
  readonly targets: readonly StateId[];
  /** It enters just one of its targets, at random. */
  readonly draws: boolean;
  readonly label: string;
  readonly place: Place;
}

/** A sub-state machine of an animator's layer. */
export interface AnimatorGroup {
  readonly name: string;
  readonly path: string;
  /** An index into the layer's groups. */
  readonly parent: number | null;
  readonly place: Place;
}

export interface AnimatorState {
  readonly name: string;
  /** "Combat/Swing", if it is in a group of states. */
  readonly path: string;
  /**
   * Pseudostates come after the states, with paths such as "Combat/(entry)". A group has an entry
   * only if that has branches, and an exit or an any-state only if a transition uses it.
   */
  readonly type: "state" | "entry" | "exit" | "any";
  /** An index into the layer's groups. */
  readonly group: number | null;
  /** A clip's name, or a blend in words. Empty if it plays nothing. */
  readonly motion: string;
  readonly place: Place;
}

export interface AnimatorTransition {
  /** Unique in its animator. */
  readonly id: string;
  /** Indices into the layer's states. A null source is any state of the whole layer. */
  readonly source: number | null;
  readonly target: number;
  readonly label: string;
  readonly place: Place;
}

export interface AnimatorLayer {
  readonly name: string;
  /** The layer whose states and transitions it shares, if it is a synced layer. */
  readonly sync: number | null;
  readonly initial: number;
  /** Each comes before those inside it. */
  readonly groups: readonly AnimatorGroup[];
  readonly states: readonly AnimatorState[];
  readonly transitions: readonly AnimatorTransition[];
}

export interface Kind {
  readonly name: string;
  /** The file of its behaviour. */
  readonly file: string;
  readonly states: readonly State[];
  readonly transitions: readonly Transition[];
  /** Empty if it has no animator. */
  readonly layers: readonly AnimatorLayer[];
  /** Metres and degrees. */
  readonly view_cones: readonly { readonly range: number; readonly field_of_view: number }[];
  readonly body: {
    readonly shape: "box" | "cylinder";
    readonly size: Point;
    readonly solid: boolean;
  };
}

export interface EventField {
  readonly name: string;
  readonly type: VariableType;
  /** In the form that `POST /send` takes. */
  readonly initial: unknown;
  readonly choices?: readonly string[];
  /** Bounds on a number, or on the characters of text. */
  readonly min?: number;
  readonly max?: number;
}

/** `GET /admin/rooms/NAME/kinds` */
export interface Catalogue {
  readonly kinds: readonly { readonly name: string; readonly entities: number }[];
  /** The events that `POST /send` takes. */
  readonly events: readonly { readonly name: string; readonly fields: readonly EventField[] }[];
}
