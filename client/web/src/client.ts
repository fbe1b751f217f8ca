// A session with a server over WebSocket, driven from a game's own loop.
import { addressOf, notAServer } from "./address.js";
import type { Callbacks, Closure } from "./callbacks.js";
import { valuesToJson } from "./json.js";
import type { Values } from "./messages.js";
import { Rotation } from "./rotation.js";
import { type SessionOptions, Session } from "./session.js";
import { type Claim, fetchTicket, type Grant } from "./ticket.js";

/** What a client needs of a WebSocket: the browser's has it, and so has that of the `ws` package. */
interface Socket {
  binaryType: string;
  send(message: Uint8Array): void;
  close(code: number): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  addEventListener(type: "open" | "close" | "error", listener: () => void): void;
}

export interface ClientOptions extends SessionOptions {
  /**
   * The room to join, which opens if it is not there; or "*" for any that has a free seat and the
   * same `roomParameters`. The default is "main".
   */
  readonly room?: string | undefined;
  /** The game's room parameters. They count only when a room is opened or matched. */
  readonly roomParameters?: Values | undefined;
  /** From the game's own backend, for a server that has a secret. */
  readonly token?: string | undefined;
  /** Seconds in which to get a ticket and open a connection. The default is 5. */
  readonly connectTimeout?: number;
  /** In place of the global one, which Node has only from version 22. */
  readonly WebSocket?: new (url: string) => Socket;
}

/** Seconds without an update, after which the client does one itself. */
const longestNeglect = 1;
/** Seconds between attempts to resume, and the most that one may take to open. */
const [retryPause, retryTimeout] = [0.5, 3];
const beatMilliseconds = 50;

/** WebSocket's code for an ending that was meant. */
const normalClosure = 1000;

const clock = () => performance.now() / 1000;

/** One try at a ticket and a connection. */
interface Attempt {
  readonly request: AbortController;
  readonly openBy: number;
  socket?: Socket;
  isOpen: boolean;
}

/** It reports every failure, a bad URL too, through `closure` and `onClose`. */
export class Client extends Session {
  readonly #options: ClientOptions;
  #room: string | undefined;
  #attempt: Attempt | undefined;
  #nextAttempt = 0;
  /**
   * Given up on, but not closed until another has the player: a close frame that got through would
   * tell the server that the player had left.
   */
  readonly #abandoned: Socket[] = [];
  #updated = clock();
  readonly #timer: ReturnType<typeof setInterval> | undefined;
  #lastBeat = clock();

  /** Starts to connect to a URL such as "http://127.0.0.1:7777" or "wss://example.com/play". */
  constructor(url: string, callbacks: Callbacks = {}, options: ClientOptions = {}) {
    super(callbacks, options);
    this.#options = options;
    if (!options.WebSocket && !("WebSocket" in globalThis)) {
      throw new TypeError(
        'there is no global WebSocket: pass that of the "ws" package in the options',
      );
    }
    const address = addressOf(url);
    if (!address) this.close({ reason: "bad_url", message: notAServer(url) });
    if (!address || this.closure) return;
    const nodes = new Rotation(address);
    this.#timer = setInterval(() => this.#beat(nodes), beatMilliseconds);
    this.#begin(nodes, options.connectTimeout ?? 5);
  }

  /** The room's name, from when the server has given a ticket for it. */
  get room(): string | undefined {
    return this.#room;
  }

  /**
   * Moves the timeline, fires callbacks and sends input. Call it once for each frame drawn. While
   * nobody does, as in a hidden tab, the client updates itself once a second.
   */
  override update(): void {
    this.#updated = clock();
    super.update(this.#updated);
    this.#flush();
  }

  override lose(why: Closure, now: number): void {
    const { request, socket, isOpen } = this.#attempt ?? {};
    this.#attempt = undefined;
    request?.abort();
    if (socket && isOpen) this.#abandoned.push(socket);
    else socket?.close(normalClosure);
    if (this.isReconnecting) this.#nextAttempt = now + retryPause;
    super.lose(why, now);
  }

  /**
   * Sends what is waiting, and then the close frame by which the server tells a leave from a drop.
   * The next update reports it.
   */
  override close(closure?: Closure): void {
    super.close(closure);
    this.#flush();
    clearInterval(this.#timer);
    this.#attempt?.request.abort();
    this.#attempt?.socket?.close(normalClosure);
    this.#attempt = undefined;
    this.#closeAbandoned();
  }

  #claim(): Claim {
    if (this.isLost) return { room: this.#room, resume_key: this.resumeKey };
    const { room, roomParameters, token } = this.#options;
    return { room, token, room_parameters: roomParameters && valuesToJson(roomParameters) };
  }

  #begin(nodes: Rotation, timeout: number): void {
    const attempt = { request: new AbortController(), openBy: clock() + timeout, isOpen: false };
    this.#attempt = attempt;
    void fetchTicket(nodes.next(), this.#claim(), attempt.request.signal).then((answer) => {
      if (attempt !== this.#attempt) return;
      if ("ticket" in answer) {
        this.#room = answer.room;
        nodes.restart(answer);
        return this.#open(attempt, answer);
      }
      // While the player is still there, a server that is busy is worth another try.
      const mayRetry = this.isLost && answer.reason !== "expired";
      this.lose(mayRetry ? { ...answer, reason: "unreachable" } : answer, clock());
    });
  }

  #open(attempt: Attempt, { node, ticket }: Grant): void {
    const onEnd = () => {
      if (attempt !== this.#attempt) return;
      this.lose(
        attempt.isOpen
          ? { reason: "connection_lost", message: "the connection was lost" }
          : { reason: "unreachable", message: `cannot reach ${node.socket.origin}` },
        clock(),
      );
    };
    let socket: Socket;
    try {
      socket = attempt.socket = new (this.#options.WebSocket ?? WebSocket)(node.socket.href);
    } catch {
      // A browser refuses some URLs at once, such as a plain one on a secure page.
      return onEnd();
    }
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => {
      if (attempt !== this.#attempt) return;
      attempt.isOpen = true;
      this.connect(ticket);
      this.#flush();
    });
    socket.addEventListener("message", ({ data }) => {
      if (attempt !== this.#attempt) return;
      if (data instanceof ArrayBuffer) this.receive(new Uint8Array(data), clock());
      else this.close({ reason: "bad_frame", message: "the server sent text" });
      if (!this.isReconnecting) this.#closeAbandoned();
      // A browser slows the timers of a hidden tab, but not its messages.
      this.#updateIfNeglected(clock());
      this.#flush();
    });
    socket.addEventListener("error", onEnd);
    socket.addEventListener("close", onEnd);
  }

  #beat(nodes: Rotation): void {
    const [attempt, now] = [this.#attempt, clock()];
    if (!attempt && now >= this.#nextAttempt) this.#begin(nodes, retryTimeout);
    if (attempt && !attempt.isOpen && now > attempt.openBy)
      this.lose({ reason: "unreachable", message: "the server did not answer in time" }, now);
    // As of the beat before: if the whole program has stalled, its own update is about to come.
    this.#updateIfNeglected(this.#lastBeat);
    this.#lastBeat = now;
  }

  #updateIfNeglected(asOf: number): void {
    if (asOf - this.#updated > longestNeglect) this.update();
  }

  #closeAbandoned(): void {
    for (const socket of this.#abandoned.splice(0)) socket.close(normalClosure);
  }

  #flush(): void {
    const { socket, isOpen } = this.#attempt ?? {};
    if (!isOpen) return;
    const now = clock();
    for (let message; (message = this.pollMessage(now));) socket?.send(message);
  }
}
