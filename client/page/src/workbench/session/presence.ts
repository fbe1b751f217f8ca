// Where the tab is: watching a room, playing in it, or looking at its past.
import type { Client } from "@statecast/client";
import { hideModal } from "../../hud/modal";
import { anyRoom, mainRoom, roomIn, showInAddressBar } from "../../rooms/link";
import type { Seat } from "../../seat";
import type { HistoryState } from "../../tokens";
import type { Viewport } from "../../viewport";
import type { Admin } from "../api/admin";
import { RoomApi } from "../api/room_api";
import { Spectator } from "./spectator";
import { Store } from "./store";

export interface PresenceState {
  readonly room: RoomApi;
  /** The replay of that room, while the tab is rewound. A player keeps its seat meanwhile. */
  readonly past: RoomApi | undefined;
  readonly isPlaying: boolean;
  /** Why a spectator has no view, if it has none. */
  readonly problem: string;
}

export class Presence extends Store<PresenceState> {
  spectator: Spectator | undefined;

  constructor(
    private readonly admin: Admin,
    private readonly viewport: Viewport,
    private readonly seat: Seat,
  ) {
    const linked = roomIn(location.search);
    const room = new RoomApi(admin, linked === anyRoom ? mainRoom : linked);
    super({ room, past: undefined, isPlaying: false, problem: "" });
    seat.onArrive = (name) => {
      if (name !== this.state.room.name) this.move({ room: new RoomApi(admin, name) });
    };
  }

  /** The routes of what the tab shows. */
  get api(): RoomApi {
    return this.state.past ?? this.state.room;
  }

  get client(): Client | undefined {
    return this.spectator ? this.spectator.client : this.seat.connection?.client;
  }

  /** A tab that was playing before a refresh plays on. */
  start(): void {
    if ((history.state as HistoryState).isPlaying) this.play();
    else this.watch();
  }

  play(): void {
    this.move({ isPlaying: true });
    void this.seat.join();
  }

  /** Gives up the seat, if the tab has one. */
  watch(name = this.state.room.name): void {
    const isSame = name === this.state.room.name;
    if (!isSame) showInAddressBar({ room: name, roomParameters: {} });
    this.seat.leave();
    hideModal();
    this.move({ room: isSame ? this.state.room : new RoomApi(this.admin, name), isPlaying: false });
  }

  enterPast(replayRoom: string): void {
    this.move({ past: new RoomApi(this.admin, replayRoom) });
  }

  returnToPresent(): void {
    this.move({});
  }

  /** Any move but one into the past ends in the present. */
  private move(changes: Partial<PresenceState>): void {
    this.update({ past: undefined, problem: "", ...changes });
    const { room, past, isPlaying } = this.state;
    history.replaceState({ ...(history.state as HistoryState), isPlaying }, "");
    const watched = isPlaying ? past : this.api;
    if (watched && watched === this.spectator?.api) return;
    this.spectator?.close();
    const onProblem = (problem: string) => this.update({ problem });
    this.spectator = watched && new Spectator(watched, room.name, this.viewport, onProblem);
    if (!watched) this.viewport.show(this.seat.connection);
  }
}
