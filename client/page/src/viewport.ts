// Runs the tab's clients, and draws one of them. Only an admin's tab has more than one.
import type { Callbacks, Client, Closure } from "@statecast/client";
import { byId } from "./dom";
import { Feed } from "./hud/feed";
import { hideModal } from "./hud/modal";
import { type Connection, type Inspection, Play } from "./play";
import { joinedBy } from "./rooms/link";
import type { SceneRenderer } from "./scene/scene_renderer";

export interface ConnectionListener extends Pick<Callbacks, "onRefusal"> {
  /** Called on each frame from when the client has a game, whether or not it is drawn. */
  onFrame?(): void;
  onTravel?(): void;
  onClose(closure: Closure): void;
}

export class Viewport {
  /** Set it before the first connection. */
  inspection: Inspection | undefined;
  private readonly feed = new Feed(byId("feed"));
  private readonly view = byId("view");
  private play: Play | undefined;
  /** The connection to draw, and the one that the last frame was drawn from. */
  private wanted: Connection | undefined;
  private drawn: Connection | undefined;

  constructor(readonly renderer: SceneRenderer) {}

  /** Updates a new client on each frame until it closes. `role` is for a spectator. */
  open(
    createClient: (url: string, callbacks: Callbacks) => Client,
    listener: ConnectionListener,
    role?: Omit<Connection, "client">,
  ): Connection {
    const isDrawn = () => connection === this.wanted;
    const client = createClient(new URL("play", location.href).href, {
      onEvent: (event) => {
        if (isDrawn()) this.feed.announce(event, client);
      },
      onRefusal: (refusal) => {
        this.feed.refuse(refusal);
        listener.onRefusal?.(refusal);
      },
      onGap: ({ restarted, travelled }) => {
        if (travelled) listener.onTravel?.();
        if (!isDrawn()) return;
        if (travelled) this.play?.arrive();
        if (restarted) this.play?.restart();
        // After a seek, the feed's lines belong to another time.
        if (restarted && client.game?.isReplay) this.feed.clear();
      },
      onClose: (closure) => listener.onClose(closure),
    });
    const connection = { client, isSpectator: false, room: () => joinedBy(client), ...role };
    let last = 0;
    const frame = (now: number) => {
      if (!client.closure) requestAnimationFrame(frame);
      const seconds = Math.min((now - last) / 1000, 0.25);
      last = now;
      if (isDrawn()) this.play?.readInput(seconds);
      client.update();
      if (!client.game || (client.closure && connection !== this.drawn)) return;
      listener.onFrame?.();
      if (isDrawn()) this.draw(connection, seconds);
    };
    requestAnimationFrame(frame);
    return connection;
  }

  /** The last picture stays until the connection has a game. */
  show(connection: Connection | undefined): void {
    if (connection !== this.wanted && this.drawn) this.feed.clear();
    this.wanted = connection;
  }

  private draw(connection: Connection, seconds: number): void {
    const { game, closure } = connection.client;
    if (!game) return;
    if (connection !== this.drawn && !closure) hideModal();
    this.drawn = connection;
    this.play ??= new Play(this.renderer, connection, game, this.inspection);
    this.play.switchTo(connection, game);
    // The workbench may have put the game out of sight.
    if (this.view.clientWidth > 0) this.play.draw(connection, game, seconds);
  }
}
