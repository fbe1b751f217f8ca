// Watches a room without taking a seat, and connects again whenever the connection is lost.
import { Client } from "@statecast/client";
import type { Connection } from "../../play";
import type { Viewport } from "../../viewport";
import { explain, isRefusedToken } from "../api/admin";
import type { Invitation, ViewCentre } from "../api/room";
import type { RoomApi } from "../api/room_api";

const retryMilliseconds = 1000;

interface Attempt {
  readonly id: number;
  readonly connection: Connection;
  /** The last centre that the server was told of, as JSON. */
  centre?: string;
  isTelling?: boolean;
}

export class Spectator {
  private attempt: Attempt | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isClosed = false;

  /** `title` is the room's name in the HUD. `onProblem` gets empty text once it has joined. */
  constructor(
    readonly api: RoomApi,
    private readonly title: string,
    private readonly viewport: Viewport,
    private readonly onProblem: (text: string) => void,
  ) {
    void this.connect();
  }

  get client(): Client | undefined {
    return this.attempt?.connection.client;
  }

  /** Call it as often as you like: it sends only changes, and one at a time. */
  centreOn(centre: ViewCentre): void {
    const { attempt } = this;
    const text = JSON.stringify(centre);
    if (!attempt || attempt.isTelling || attempt.centre === text) return;
    attempt.isTelling = true;
    this.api.centreView(attempt.id, centre).then(
      () => Object.assign(attempt, { centre: text, isTelling: false }),
      () => setTimeout(() => (attempt.isTelling = false), retryMilliseconds),
    );
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
    this.client?.close();
    this.viewport.show(undefined);
  }

  private async connect(): Promise<void> {
    try {
      const invitation = await this.api.invite();
      if (!this.isClosed) this.join(invitation);
    } catch (error) {
      if (!isRefusedToken(error)) this.retry(explain(error));
    }
  }

  private join({ id, token }: Invitation): void {
    const options = { token, guest: "", resume: false, connectTimeout: 15 };
    const connection: Connection = this.viewport.open(
      (url, callbacks) => new Client(url, callbacks, options),
      {
        onFrame: () => {
          if (!connection.client.closure) this.onProblem("");
        },
        onClose: ({ message }) => this.retry(`The view was lost: ${message}.`),
      },
      {
        isSpectator: true,
        room: () => ({ room: this.title, roomParameters: connection.client.roomParameters }),
      },
    );
    this.attempt = { id, connection };
    this.viewport.show(connection);
  }

  private retry(problem: string): void {
    this.attempt = undefined;
    if (this.isClosed) return;
    this.onProblem(problem);
    this.timer = setTimeout(() => void this.connect(), retryMilliseconds);
  }
}
