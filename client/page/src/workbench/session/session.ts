// The workbench's state: what is chosen and what the server says of it, and the commands to give.
import type { Entity } from "@statecast/client";
import { type Admin, ApiError, explain, isRefusedToken } from "../api/admin";
import type { Point } from "../api/kinds";
import type { RoomApi } from "../api/room_api";
import { Monitor } from "./monitor";
import type { Presence } from "./presence";
import { areAlike, type Choice, type Snapshot, SnapshotReader } from "./snapshot";
import { Store } from "./store";

/** Well within the two minutes after which a room drops its breakpoints. */
const keepAliveMilliseconds = 20_000;

export interface Notice {
  readonly text: string;
  readonly isError: boolean;
}

export interface SessionState {
  readonly choice: Choice;
  readonly search: string;
  /** The last that could be read of the room. */
  readonly snapshot: Snapshot | undefined;
  /** Why the room cannot be read, if it cannot. */
  readonly problem: string;
  /** The outcome of the last command, if that is worth telling. */
  readonly notice: Notice | undefined;
}

function explainFailure(error: unknown, room: string): string {
  if (isRefusedToken(error))
    return "The server refuses this link's token. If it has restarted, open the link that it printed.";
  if (!(error instanceof ApiError)) return explain(error);
  // A node takes an admin's requests only from its own page, so they cannot follow the room.
  if (error.node)
    return `This room is on another node. Open ${error.node.replace(/\/$/, "")}/?room=${room}`;
  return error.message;
}

export class Session extends Store<SessionState> {
  /** The list of entities starts from this point. */
  viewCentre: Point | undefined;
  /** Called on each choice, even of the same entity again. */
  onChoose: (() => void) | undefined;
  private readonly reader = new SnapshotReader();
  private readonly monitor = new Monitor(
    () => this.read(),
    (error) => this.fail(error),
  );
  /** Until the user chooses, the session does. */
  private hasUserChosen = false;
  /** The last stop at a breakpoint, as JSON. */
  private stop = "";
  private keptAliveAt = -Infinity;

  constructor(
    readonly admin: Admin,
    readonly presence: Presence,
  ) {
    super({ choice: {}, search: "", snapshot: undefined, problem: "", notice: undefined });
    let { room } = presence.state;
    presence.subscribe(() => {
      // In another room, the ids of entities mean others.
      if (room !== presence.state.room) {
        this.hasUserChosen = false;
        this.update({ choice: {}, snapshot: undefined });
      }
      room = presence.state.room;
      this.monitor.refresh();
    });
  }

  start(): void {
    this.presence.start();
    void this.monitor.run();
  }

  readonly choose = (choice: Choice): void => {
    this.hasUserChosen = true;
    this.show(choice);
  };

  search(search: string): void {
    this.update({ search });
    this.monitor.refresh();
  }

  tell(text: string, isError = false): void {
    this.update({ notice: { text, isError } });
  }

  /**
   * Resolves to whether it was done, once its result shows. If it was not, a notice says why. It is
   * dropped if, before its turn comes, the tab goes to another room or returns from the past.
   */
  async command(act: (api: RoomApi) => Promise<unknown>): Promise<boolean> {
    this.update({ notice: undefined });
    const shown = this.state.snapshot?.api;
    try {
      return await this.monitor.command(async () => {
        const { api, state } = this.presence;
        if (shown !== api && shown !== state.room) return false;
        await act(api);
        return true;
      });
    } catch (error) {
      this.tell(explain(error), true);
      return false;
    }
  }

  /** An order takes effect on the next tick, so a paused room is stepped to show it. */
  order(give: (api: RoomApi) => Promise<unknown>): Promise<boolean> {
    return this.command(async (api) => {
      // Asked first, since the order itself may stop a running room at a breakpoint.
      const { paused } = await api.status();
      await give(api);
      if (paused) await api.step();
    });
  }

  /** Shows that tick, paused. A live room is rewound in a replay of its own, and runs on. */
  readonly seek = (tick: number): Promise<boolean> =>
    this.command(async (api) => {
      const { replay, paused, tick: present, recorded_from } = await api.status();
      if (replay) {
        if (!paused) await api.pause();
        await api.seek(Math.min(Math.max(tick, replay.first), replay.last));
      } else if (tick < present) {
        const { room } = await api.rewind(Math.max(tick, recorded_from ?? 0));
        if (api === this.presence.api) this.presence.enterPast(room);
      }
    });

  private show(choice: Choice): void {
    this.update({ choice });
    this.onChoose?.();
    this.monitor.refresh();
  }

  private async read(): Promise<void> {
    this.keepLiveRoomAttached();
    const { api } = this.presence;
    const { choice, search } = this.state;
    const snapshot = await this.reader.read(api, { choice, search, near: this.viewCentre });
    if (!snapshot || api !== this.presence.api || choice !== this.state.choice) return;
    const last = this.state.snapshot;
    const kind = snapshot.details?.kind ?? choice.kind;
    this.update({
      snapshot: last && areAlike(last, snapshot) ? last : snapshot,
      choice: kind === choice.kind ? choice : { ...choice, kind },
      problem: "",
    });
    if (last) this.announceReload(last, snapshot);
    this.chooseWhoStopped(snapshot);
    const suggested = this.hasUserChosen ? undefined : this.suggest(snapshot);
    if (suggested !== undefined && suggested !== choice.entity) this.show({ entity: suggested });
  }

  /** While only its past is read, a room would drop its breakpoints, and resume from one. */
  private keepLiveRoomAttached(): void {
    const { room, past } = this.presence.state;
    if (!past || performance.now() < this.keptAliveAt + keepAliveMilliseconds) return;
    this.keptAliveAt = performance.now();
    // A request for the status does not count. The past can be read even if the room has closed.
    room.catalogue().catch(() => undefined);
  }

  private fail(error: unknown): void {
    const { past, room } = this.presence.state;
    this.reader.expire();
    if (past && error instanceof ApiError && error.status === 404) {
      this.tell("The replay of the past has closed, so this is the live room again.");
      this.presence.returnToPresent();
    } else this.update({ problem: explainFailure(error, room.name) });
  }

  private announceReload(last: Snapshot, { api, status }: Snapshot): void {
    const { epoch, reloaded_on, replay } = status;
    if (api === last.api && epoch !== last.status.epoch && reloaded_on !== null && !replay)
      this.tell(`Reloaded on tick ${reloaded_on}`);
  }

  private chooseWhoStopped({ api, status: { tick, stopped_by } }: Snapshot): void {
    const stop = JSON.stringify([api.name, tick, stopped_by]);
    if (!stopped_by || stop === this.stop) return;
    this.stop = stop;
    this.choose({ entity: stopped_by.entity });
  }

  /** The tab's own player, or else the entity that it has, another player, or the nearest. */
  private suggest({ entity, nearby }: Snapshot): Entity | undefined {
    const game = this.presence.client?.game;
    if (!game) return undefined;
    if (game.player !== 0) return game.player;
    const character = nearby.find(({ is_player }) => is_player);
    return entity ?? (character ?? nearby.find(({ id }) => id !== game.room) ?? nearby[0])?.id;
  }
}
