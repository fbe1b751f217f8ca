// What has happened in a room. It names things in words, which stay right across reloads.
import type { Entity } from "@statecast/client";
import type { Reading } from "./entities";

export interface EventRecord {
  readonly name: string;
  /** Where it came from: an entity's action, a player's client, or an admin or the host. */
  readonly origin: "entity" | "message" | "order";
  /** Zero if there is none. */
  readonly sender: Entity;
  /** Empty if there is no sender, or if it had gone by then. */
  readonly sender_kind: string;
  readonly values: readonly Reading[];
}

export interface PastCandidate {
  /** Its id in the version of the game that ran then. */
  readonly transition: string;
  /** "Chase -> Attack, when target.distance <= reach" */
  readonly text: string;
  /** "guard.yaml:48:13" */
  readonly place: string;
  readonly taken: boolean;
  readonly verdict: string;
  readonly readings: readonly Reading[];
}

export interface HistoryEntry {
  readonly tick: number;
  readonly cause: "start" | "transition" | "order" | "reload" | "removal";
  /** For an order: "force Alive/Flee", or "set health to 100 (asked for 500)". */
  readonly order: string;
  /** The event that the transition handled. */
  readonly event: EventRecord | null;
  readonly candidates: readonly PastCandidate[];
  /** The paths of the leaves that it entered. */
  readonly entered: readonly string[];
  /** The variables that its actions changed. */
  readonly changes: readonly {
    readonly name: string;
    readonly from: string;
    readonly to: string;
  }[];
  /** A transition with no event and no target is one entry, however often it repeats in a row. */
  readonly times: number;
  readonly first_tick: number;
}

export interface LoggedEvent extends EventRecord {
  readonly tick: number;
  /** An ignored event arrived, and set off no transition. */
  readonly fate: "handled" | "ignored" | "sent" | "emitted";
  /** The receiver of an event that was sent. Otherwise zero. */
  readonly to: Entity;
  readonly to_kind: string;
}

/** `GET /entities/ID/history`, which also answers for an entity that has gone. */
export interface History {
  /** The latest up to the room's tick, oldest first. */
  readonly entries: readonly HistoryEntry[];
  readonly events: readonly LoggedEvent[];
  /** False while the server is still working the past out from the recording. */
  readonly complete: boolean;
  /** Empty, or why part of the past is missing. */
  readonly gap: string;
}

/** `GET /timeline?entity=ID`: ticks to mark, over the whole recording. Each list is thinned out. */
export interface Timeline {
  readonly joins: readonly number[];
  readonly reloads: readonly number[];
  /** The entity's changes of state, each with the name of a leaf that it entered. */
  readonly transitions: readonly { readonly tick: number; readonly state: string }[];
  readonly complete: boolean;
}
