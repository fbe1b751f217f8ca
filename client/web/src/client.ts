// A session with a server over WebSocket, driven from a game's own loop.
import type { Callbacks, Closure } from "./callbacks.js";
import type { GameTypes } from "./game_types.js";
import { type TransportRequest, type SessionOptions, Session } from "./session.js";
import { StoredGuest } from "./stored_guest.js";

/** What a client needs of a WebSocket: the browser's has it, and so has that of the `ws` package. */
interface Socket {
  binaryType: string;
  send(message: Uint8Array): void;
  close(code: number): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  addEventListener(type: "open" | "close" | "error", listener: () => void): void;
}

type SocketClass = new (url: string) => Socket;

export interface ClientOptions<G extends GameTypes = GameTypes> extends SessionOptions<G> {
  /** In place of the global one, which Node has only from version 22. */
  readonly WebSocket?: SocketClass;
}

/** Seconds without an update, after which the client does one itself. */
const longestNeglect = 1;
const beatMilliseconds = 50;
/** A WebSocket cannot be dropped without a close frame, so the code says whether the player left. */
const closeCodes = { hang_up: 1000, drop: 4000 };

const clock = () => performance.now() / 1000;

const unreachable = (url: string): Closure => ({
  reason: "unreachable",
  message: `cannot reach ${/^[^/]*\/\/[^/]*/.exec(url)?.[0] ?? url}`,
});

/** It reports every failure, a bad URL too, through `closure` and `onClose`. */
export class Client<G extends GameTypes = GameTypes> extends Session<G> {
  readonly #Socket: SocketClass;
  readonly #timer: ReturnType<typeof setInterval>;
  readonly #storedGuest: StoredGuest | undefined;
  #request: AbortController | undefined;
  #socket: Socket | undefined;
  #updated = clock();
  #lastBeat = clock();

  /** Starts to connect to a URL such as "http://127.0.0.1:7777" or "wss://example.com/play". */
  constructor(
    url: string,
    callbacks: NoInfer<Callbacks<G>> = {},
    options: NoInfer<ClientOptions<G>> = {},
  ) {
    const stored = options.guest === undefined ? new StoredGuest(url) : undefined;
    super(callbacks, { ...options, guest: options.guest ?? stored?.secret });
    this.#storedGuest = stored;
    if (!options.WebSocket && !("WebSocket" in globalThis)) {
      throw new TypeError(
        'there is no global WebSocket: pass that of the "ws" package in the options',
      );
    }
    this.#Socket = options.WebSocket ?? WebSocket;
    this.#timer = setInterval(() => this.#beat(), beatMilliseconds);
    this.join(url);
    this.#serve();
  }

  /**
   * Moves the timeline, fires callbacks and sends input. Call it once for each frame drawn. While
   * nobody does, as in a hidden tab, the client updates itself once a second.
   */
  override update(): void {
    this.#updated = clock();
    try {
      super.update(this.#updated);
    } finally {
      // The update has reported the end, if there is one.
      if (this.closure) clearInterval(this.#timer);
      this.#serve();
    }
  }

  /** Sends what is waiting, and tells the server that the player has left. The next update reports it. */
  override close(closure?: Closure): void {
    super.close(closure);
    this.#serve();
  }

  /** Sends the session's messages, and performs its requests. */
  #serve(): void {
    const now = clock();
    for (let message; (message = this.pollMessage(now));) this.#socket?.send(message);
    for (let request; (request = this.pollRequest(now));) this.#perform(request);
  }

  #perform({ type, url, body }: TransportRequest): void {
    if (type === "post") return void this.#post(url, body);
    if (type === "open") return this.#open(url);
    const socket = this.#socket;
    this.#request?.abort();
    this.#socket = undefined;
    socket?.close(closeCodes[type]);
  }

  async #post(url: string, body: string): Promise<void> {
    const { signal } = (this.#request = new AbortController());
    // As plain text, it spares a browser the round trip of asking first.
    const response = await fetch(url, { method: "POST", body, signal, redirect: "error" })
      .then(async (reply) => ({ status: reply.status, text: await reply.text() }))
      .catch(() => undefined);
    if (signal.aborted) return;
    if (response) this.answer(response.status, response.text, clock());
    else this.lose(unreachable(url), clock());
    this.#serve();
  }

  #open(url: string): void {
    let socket: Socket;
    try {
      socket = this.#socket = new this.#Socket(url);
    } catch {
      // A browser refuses some URLs at once, such as a plain one on a secure page.
      return this.lose(unreachable(url), clock());
    }
    const unlessDropped =
      <T extends unknown[]>(listener: (...event: T) => void) =>
      (...event: T) => {
        if (socket !== this.#socket) return;
        listener(...event);
        this.#serve();
      };
    let ending = unreachable(url);
    const onOpen = () => {
      ending = { reason: "connection_lost", message: "the connection was lost" };
      this.opened();
    };
    const onMessage = ({ data }: { data: unknown }) => {
      if (data instanceof ArrayBuffer) this.receive(new Uint8Array(data), clock());
      else this.close({ reason: "bad_frame", message: "the server sent text" });
      this.#storedGuest?.keep(this.guest);
      // A browser slows the timers of a hidden tab, but not its messages.
      this.#updateIfNeglected(clock());
    };
    const onEnd = unlessDropped(() => this.lose(ending, clock()));
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", unlessDropped(onOpen));
    socket.addEventListener("message", unlessDropped(onMessage));
    socket.addEventListener("error", onEnd);
    socket.addEventListener("close", onEnd);
  }

  #beat(): void {
    // As of the beat before: if the whole program has stalled, its own update is about to come.
    const asOf = this.#lastBeat;
    this.#lastBeat = clock();
    this.#updateIfNeglected(asOf);
    this.#serve();
  }

  #updateIfNeglected(asOf: number): void {
    if (asOf - this.#updated > longestNeglect) this.update();
  }
}
