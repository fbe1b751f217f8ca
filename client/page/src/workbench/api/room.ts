// A room's status, which most of the routes under `/admin/rooms/NAME` answer with.
import type { Entity } from "@statecast/client";
import type { Point } from "./kinds";

export interface FileError {
  readonly file: string;
  readonly line: number;
  readonly message: string;
}

export interface Replay {
  /** Ticks. */
  readonly first: number;
  readonly last: number;
  readonly speed: number;
  readonly following: Entity;
  /** Empty unless the recording is damaged, or its replay differs. */
  readonly problem: string;
}

/** The body of `POST /breakpoints`. `POST /breakpoints/ID/remove` removes it. */
export type BreakpointSpec = ({ readonly entity: Entity } | { readonly kind: string }) & {
  readonly on: "state" | "transition" | "event" | "condition";
  /** A state's path, a transition's id, an event's name or an expression. */
  readonly what: string;
};

export interface Breakpoint {
  readonly id: number;
  readonly kind: string;
  /** Zero if it is for every entity of the kind. */
  readonly entity: Entity;
  readonly on: BreakpointSpec["on"];
  readonly what: string;
  /** "enters Alive/Flee" */
  readonly text: string;
  /** Empty unless a reload has left it with nothing to stop on. */
  readonly problem: string;
}

export interface Status {
  readonly tick: number;
  readonly tick_rate: number;
  readonly paused: boolean;
  readonly steps_left: number;
  /** Changes on each reload and seek. */
  readonly epoch: number;
  readonly reloaded_on: number | null;
  /** The room will take up a new version of the game on its next tick. */
  readonly reload_waiting: boolean;
  /** The errors of the last attempt to reload. */
  readonly errors: readonly FileError[];
  readonly replay: Replay | null;
  /** The first tick that a live room can be rewound to. Null in a replay, or with no recording. */
  readonly recorded_from: number | null;
  readonly breakpoints: readonly Breakpoint[];
  /** Set while the room stands on the tick on which a breakpoint stopped it. */
  readonly stopped_by: { readonly breakpoint: number; readonly entity: Entity } | null;
}

/** `POST /spectators`. A client that joins with the token watches, and takes no seat. */
export interface Invitation {
  readonly id: number;
  readonly token: string;
}

/** The body of `POST /spectators/ID/view`: where that spectator's view is centred. */
export type ViewCentre = { readonly entity: Entity } | { readonly point: Point };

/**
 * `POST /rewind` with `{ tick }` opens a paused replay of a live room's session so far. It is a room
 * that only admins can reach, and it closes once it has no spectator.
 */
export interface Rewind {
  readonly room: string;
}

/** `POST /scenario` with `{ entity? }` makes a scenario that starts on the room's present tick. */
export interface SavedScenario {
  /** Where it was saved, from the game's folder. Empty if the server may not write there. */
  readonly file: string;
  /** The scenario, if it was not saved. */
  readonly text: string;
}
