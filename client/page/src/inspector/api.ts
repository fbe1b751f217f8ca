// A client for the server's admin routes. docs/inspector.md lists them.
import type { Entity, VariableType } from "@statecast/client";

export type Point = readonly [x: number, y: number, z: number];
/** An index into `Kind.states`. State 0 is the machine itself. */
export type StateId = number;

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

export interface Status {
  readonly tick: number;
  readonly paused: boolean;
  readonly steps_left: number;
  /** Changes on each reload and seek. */
  readonly epoch: number;
  readonly reloaded_on: number | null;
  /** The errors of the last attempt to reload. */
  readonly errors: readonly FileError[];
  readonly replay: Replay | null;
}

export interface State {
  readonly name: string;
  readonly path: string;
  readonly type: "leaf" | "compound" | "parallel" | "final" | "history" | "deep_history";
  readonly parent: StateId | null;
  readonly initial: readonly StateId[];
}

export interface Transition {
  readonly id: string;
  readonly source: StateId;
  readonly targets: readonly StateId[];
  /** It enters just one of its targets, at random. */
  readonly draws: boolean;
  readonly label: string;
  readonly place: string;
}

export interface Kind {
  readonly name: string;
  readonly states: readonly State[];
  readonly transitions: readonly Transition[];
  /** Metres and degrees. */
  readonly view_cones: readonly { readonly range: number; readonly field_of_view: number }[];
  readonly body: {
    readonly shape: "box" | "cylinder";
    readonly size: Point;
    readonly solid: boolean;
  };
}

export interface Summary {
  readonly id: Entity;
  readonly kind: string;
  readonly leaves: readonly string[];
  /** The corners that it is heading for. */
  readonly path: readonly Point[];
}

export interface Variable {
  readonly name: string;
  readonly type: VariableType;
  /** As a person would type it; or as JSON, for a record, a list or a map. */
  readonly value: string | object;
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
  readonly place: string;
  readonly status: "running" | "succeeded" | "failed";
  /** The innermost activities, if this activity is made of others. */
  readonly running: readonly string[];
  readonly readings: readonly Reading[];
}

export interface Candidate {
  readonly transition: string;
  readonly taken: boolean;
  readonly verdict: string;
  readonly readings: readonly Reading[];
}

export interface Weighted {
  readonly name: string;
  readonly weight: number;
}

export interface Layer extends Weighted {
  /** The current state, and then the states that it is fading in over. */
  readonly states: readonly Weighted[];
  readonly clips: readonly (Weighted & { readonly seconds: number })[];
}

export interface HistoryEntry {
  readonly tick: number;
  readonly order: string;
  readonly event: string;
  /** How often in a row it has happened, from `first_tick` to `tick`. */
  readonly times: number;
  readonly first_tick: number;
  readonly entered: readonly StateId[];
  /** Empty for an admin's order, and for what happened while no admin was watching. */
  readonly candidates: readonly Candidate[];
}

export interface EntityDetails extends Summary {
  readonly tick: number;
  readonly active: readonly { readonly state: StateId; readonly since: number }[];
  /** Why the whole machine is not running, if it is held. */
  readonly hold: string;
  readonly activities: readonly Activity[];
  readonly variables: readonly Variable[];
  readonly candidates: readonly Candidate[];
  readonly layers: readonly Layer[];
  /** Oldest first. */
  readonly history: readonly HistoryEntry[];
}

/** The server responded with an error. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** A request or its response was lost. */
export class NetworkError extends Error {}

function unanswered(cause: unknown): never {
  throw new NetworkError("The server is not answering.", { cause });
}

export class Admin {
  private readonly kinds = new Map<string, Kind>();
  private lastInLine: Promise<unknown> = Promise.resolve();

  /** `onStatus` is called with each status response, in the order in which the server sent them. */
  constructor(
    private readonly token: string,
    private readonly room: () => string,
    private readonly onStatus: (status: Status) => void,
  ) {}

  status(): Promise<Status> {
    return this.command("");
  }

  /** Lists the entities around the level's centre if there is no such entity. */
  async entities(near: Entity | undefined): Promise<readonly Summary[]> {
    const query = near === undefined ? "" : `?near=${near}`;
    return (await this.request<{ entities: Summary[] }>(`/entities${query}`)).entities;
  }

  /** Null if it has gone. */
  details(entity: Entity): Promise<EntityDetails | null> {
    return this.request(`/entities/${entity}?if_present=1`);
  }

  /** Gives the same object each time, until `forgetKinds`. */
  async kind(name: string): Promise<Kind> {
    const kind =
      this.kinds.get(name) ?? (await this.request<Kind>(`/kinds/${encodeURIComponent(name)}`));
    this.kinds.set(name, kind);
    return kind;
  }

  forgetKinds(): void {
    this.kinds.clear();
  }

  /** Three points to a triangle; none on flat ground. With no kind, it is the first kind's. */
  async navmesh(kind?: string): Promise<readonly Point[]> {
    const path = kind === undefined ? "/navmesh" : `/kinds/${encodeURIComponent(kind)}/navmesh`;
    return (await this.request<{ triangles: Point[] }>(path)).triangles;
  }

  pace(how: "pause" | "resume" | "step"): Promise<Status> {
    return this.command(`/${how}`, {});
  }

  /** Only a replay can go back. */
  step(ticks: number): Promise<Status> {
    return this.command("/step", { ticks });
  }

  seek(tick: number): Promise<Status> {
    return this.command("/seek", { tick });
  }

  speed(speed: number): Promise<Status> {
    return this.command("/speed", { speed });
  }

  follow(entity: Entity): Promise<Status> {
    return this.command("/follow", { entity });
  }

  force(entity: Entity, state: string): Promise<Status> {
    return this.command(`/entities/${entity}/force`, { state });
  }

  set(entity: Entity, variable: string, value: Variable["value"]): Promise<Status> {
    return this.command(`/entities/${entity}/set`, { variable, value });
  }

  /** These requests go one at a time, so that an old status never follows a newer status. */
  private command(path: string, body?: object): Promise<Status> {
    const answer = this.lastInLine.then(async () => {
      const status = await this.request<Status>(path, body);
      this.onStatus(status);
      return status;
    });
    this.lastInLine = answer.catch(() => undefined);
    return answer;
  }

  private async request<Answer>(path: string, body?: object): Promise<Answer> {
    const response = await fetch(`admin/rooms/${encodeURIComponent(this.room())}${path}`, {
      headers: { Authorization: `Bearer ${encodeURIComponent(this.token)}` },
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    }).catch(unanswered);
    if (response.ok) return JSON.parse(await response.text().catch(unanswered)) as Answer;
    const { error, node } = (await response.json().catch(() => ({}))) as Record<string, string>;
    // A node takes an admin's requests only from its own page, so they cannot follow the room.
    if (node) {
      const link = `${node.replace(/\/$/, "")}/?room=${this.room()}`;
      throw new ApiError(response.status, `This room is on another node. Inspect it at ${link}`);
    }
    throw new ApiError(response.status, error ?? response.statusText);
  }
}
