// Joins the room that the page's address names as a player, and says why if that ends.
import { Client, type Closure, type GameInfo, type Reason, type Values } from "@statecast/client";
import { byId } from "./dom";
import { keepTabGuest, tabGuest } from "./guest";
import { Messages } from "./hud/messages";
import { serverMessage, showBadRoom, showClosure, showGuestReplaced } from "./hud/modal";
import { fetchJoinInfo, type JoinInfo, JoinForm } from "./join";
import type { Connection } from "./play";
import { ResumingClient, type SavedPlayer, savePlayer, takeSavedPlayer } from "./resume";
import { watchCopyLink } from "./rooms/copy_link";
import {
  type Destination,
  joinedBy,
  linkTo,
  navigateTo,
  readQuery,
  roomIn,
  showInAddressBar,
} from "./rooms/link";
import { showLobby } from "./rooms/lobby";
import type { Viewport } from "./viewport";

interface Attempt {
  readonly connection: Connection;
  /** The room that it asked for. */
  readonly room: string;
  readonly token: string | undefined;
  /** What the address names. The game may let nobody into a traveller's room by a link. */
  linked: Destination;
}

/** After these, the server may still have the player. */
const networkFailures: readonly Reason[] = ["unreachable", "connection_lost", "server_silent"];

export class Seat {
  /** Called with the player's room once it has joined, and after each travel or reload. */
  onArrive: ((room: string) => void) | undefined;
  private readonly messages = new Messages(byId("messages"));
  private joinInfo: JoinInfo | undefined;
  /** The latest attempt to join. */
  private current: Attempt | undefined;
  /** How often it has been left, which cancels a join that is still waiting for its form. */
  private departures = 0;

  constructor(
    private readonly viewport: Viewport,
    private readonly joinToken: string | undefined,
  ) {
    byId("show-lobby").addEventListener("click", this.chooseRoom);
    watchCopyLink(() => linkTo(this.current?.linked ?? this.destination));
    addEventListener("pagehide", () => this.saveForReload());
  }

  get connection(): Connection | undefined {
    return this.current?.connection;
  }

  async join(): Promise<void> {
    const { departures } = this;
    this.joinInfo = await fetchJoinInfo();
    if (departures === this.departures) this.resumeOrJoin(this.joinInfo);
  }

  /** Frees the seat at once. */
  leave(): void {
    this.departures++;
    this.connection?.client.close();
    this.current = undefined;
  }

  private resumeOrJoin(joinInfo: JoinInfo | undefined): void {
    if (!joinInfo) return showClosure({ reason: "unreachable", message: "" });
    document.title = `${joinInfo.game} · Statecast`;
    const { destination } = this;
    const saved = takeSavedPlayer(destination.room);
    // A token may be for another user than the saved player's.
    if (!saved || this.joinToken !== undefined) return this.joinAsNew(joinInfo, destination);
    this.connect({ ...destination, saved }, (closure, ended) => {
      if (closure.reason === "expired" && !ended.game) this.joinAsNew(joinInfo, destination);
      else this.showEnd(closure, ended);
    });
  }

  private get destination(): Destination {
    return readQuery(location.search, this.joinInfo?.room_parameters ?? []);
  }

  private readonly chooseRoom = () => {
    const joined = () => {
      const client = this.connection?.client;
      return client?.game && !client.closure ? client.room : undefined;
    };
    const go = (next: Destination) => navigateTo(next, this.joinToken);
    void showLobby(this.joinInfo?.room_parameters ?? [], joined, go);
  };

  /** A replay has only one room, and a token is good for only one join. */
  private mayChangeRoom({ game, room }: Client): boolean {
    return !game?.isReplay && !(this.current?.token !== undefined && room !== undefined);
  }

  private showEnd(closure: Closure, ended: Client): void {
    if (closure.reason === "replaced" && ended.guest !== "") showGuestReplaced();
    else showClosure(closure, this.mayChangeRoom(ended) ? this.chooseRoom : undefined);
  }

  private joinAsNew(joinInfo: JoinInfo, destination: Destination): void {
    const enter = (parameters: Values) => {
      const client = this.connect({ ...destination, parameters }, (closure, ended) => {
        const isRefused = closure.reason === "bad_parameters";
        // The server validates the room before it issues a ticket, and the player's parameters after.
        if (isRefused && hasAsked && ended.room === undefined)
          showBadRoom(closure, this.chooseRoom);
        else if (isRefused && form) form.show(serverMessage(closure));
        else this.showEnd(closure, ended);
      });
      // Parameters that are too large to send end a client at once.
      const hasAsked = !client.closure;
    };
    const form =
      joinInfo.parameters.length > 0
        ? new JoinForm(joinInfo, destination.room, enter, this.chooseRoom)
        : undefined;
    if (form) form.show();
    else enter({});
  }

  /** With a `saved` player, it resumes that player or else ends. */
  private connect(
    options: Destination & { readonly parameters?: Values; readonly saved?: SavedPlayer },
    onClose: (closure: Closure, client: Client) => void,
  ): Client {
    const { saved, parameters = {}, ...linked } = options;
    const room = saved?.room ?? linked.room;
    const token = saved ? saved.token : this.joinToken;
    const session = { ...linked, room, parameters, token, resumeKey: saved?.resumeKey };
    let hasTravelled = room !== linked.room;
    let shown: GameInfo | undefined;
    const connection = this.viewport.open(
      (url, callbacks) =>
        new (saved ? ResumingClient : Client)(url, callbacks, {
          ...session,
          guest: tabGuest(),
          connectTimeout: 15,
        }),
      {
        onRefusal: ({ name }) => this.messages.giveBack(name),
        onTravel: () => (hasTravelled = true),
        onFrame: () => {
          const { game } = client;
          if (game && game !== shown && !game.isReplay) {
            this.messages.show(game, client);
            keepTabGuest(client.guest);
            if (!hasTravelled) showInAddressBar((attempt.linked = joinedBy(client)));
            byId("room-actions").hidden = !this.mayChangeRoom(client);
            this.onArrive?.(joinedBy(client).room);
          }
          shown = game;
          this.messages.update(client.samplePlayer());
        },
        onClose: (closure) => {
          if (attempt === this.current) onClose(closure, client);
        },
      },
    );
    const { client } = connection;
    const attempt: Attempt = (this.current = { connection, room, token, linked });
    this.viewport.show(connection);
    return client;
  }

  /** The server takes an unloading page's connection for lost, and keeps its player for a while. */
  private saveForReload(): void {
    if (!this.current) return;
    const { connection, token, linked } = this.current;
    const { room = this.current.room, resumeKey, closure } = connection.client;
    // A choice of another room has already changed the address.
    if (linked.room !== roomIn(location.search)) connection.client.close();
    else if (resumeKey !== "" && (!closure || networkFailures.includes(closure.reason)))
      savePlayer({ room, linkedRoom: linked.room, resumeKey, token });
  }
}
