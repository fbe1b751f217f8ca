// A session, in one room at a time. It has no socket or clock: it is fed bytes and time, and drained of bytes.
import { Dispatcher } from "./dispatcher.js";
import type { Callbacks, Closure } from "./callbacks.js";
import { CollectionCache } from "./collection_cache.js";
import { Core, type Values } from "./core.js";
import type { Entity, GameInfo } from "./game.js";
import type { GameTypes, Given, NameOf } from "./game_types.js";
import {
  numberOf,
  readClosure,
  readGame,
  readNumber,
  readValue,
  readValues,
  SampleReader,
  type Unread,
} from "./records.js";
import type { Sample, Value, Vector } from "./sample.js";
import { normalise } from "./url.js";

export interface SessionOptions<G extends GameTypes = GameTypes> {
  /** The game's join parameters. If the server refuses them, the reason is "bad_parameters". */
  readonly parameters?: Given<G["parameters"]>;
  /**
   * Ticks by which the timeline trails the server. Unless given, it is the send interval plus 2,
   * and more while frames arrive unevenly.
   */
  readonly interpolationDelay?: number;
  /** Sends input even when it has not changed. */
  readonly inputOnEveryTick?: boolean;
  /** Seconds for which the server may say nothing before the client gives up. The default is 15. */
  readonly silenceTimeout?: number;
  /** Seconds for each step of joining: the ticket, and the connection. The default is 5. */
  readonly connectTimeout?: number;
  /** Runs the player's behaviour ahead of the server, if the game allows it. The default is true. */
  readonly predict?: boolean;
  /** Takes up the player again after a lost connection, if the game allows it. The default is true. */
  readonly resume?: boolean;
  /**
   * The `guest` of an earlier session with the same server or cluster, to load its saved player; or
   * "" for a new guest. Unless it is given, a `Client` in a browser keeps one in `localStorage`.
   */
  readonly guest?: string | undefined;

  // The rest are for a `Client`, and for `Session.join`.

  /**
   * The room to join, which opens if it is not there; or "*" for any that has a free seat and the
   * same `roomParameters`. The default is "main".
   */
  readonly room?: string | undefined;
  /** The game's room parameters. They count only when a room is opened or matched. */
  readonly roomParameters?: Given<G["roomParameters"]> | undefined;
  /** From the game's own backend, for a server that has a secret. */
  readonly token?: string | undefined;
  /**
   * The `resumeKey` of an earlier session in `room`, to take up its player. If that player has left,
   * the session joins as a new one.
   */
  readonly resumeKey?: string | undefined;
}

/** How the connection is doing. */
export interface Statistics {
  /** Seconds. Zero until the first frame. */
  readonly roundTrip: number;
  /** Ticks. */
  readonly interpolationDelay: number;
  readonly isPredicting: boolean;
  /** Times that the server moved the player off its prediction. */
  readonly corrections: number;
  /** @internal Of the predicted player's exact state, to compare with the native client's. */
  readonly predictionHash: number;
}

/** What a session that is joining needs its transport to do. Report a failure to `lose`. */
export interface TransportRequest {
  /**
   * - "post": POST `body` to `url`, and pass the response to `answer`. Follow no HTTP redirect.
   * - "open": open a WebSocket to `url`, and call `opened`.
   * - "drop": abandon the request or the connection, as if the network had failed.
   * - "hang_up": send the remaining messages, and close the connection normally.
   */
  readonly type: "post" | "open" | "drop" | "hang_up";
  readonly url: string;
  readonly body: string;
}

/**
 * Game time is in ticks, and may have a fraction. `now` is in seconds, from any clock that never
 * goes back. `G` is a game's own types, from `statecast types`.
 */
export class Session<G extends GameTypes = GameTypes> {
  readonly #core: Core;
  readonly #dispatcher: Dispatcher;
  readonly #samples = new SampleReader();
  readonly #collections = new CollectionCache();
  #game: GameInfo | undefined;
  #entities: readonly Entity[] | undefined;
  #closure: Closure | undefined;

  constructor(callbacks: NoInfer<Callbacks<G>> = {}, options: NoInfer<SessionOptions<G>> = {}) {
    this.#dispatcher = new Dispatcher(callbacks as object, {
      game: () => this.game,
      viewChanged: () => (this.#entities = undefined),
      gameChanged: () => {
        this.#game = undefined;
        this.#collections.keepOnly([]);
      },
    });
    this.#core = new Core((record) => this.#dispatcher.dispatch(record));
    const {
      parameters = {},
      guest,
      room,
      roomParameters,
      token,
      resumeKey,
    } = options as SessionOptions;
    this.#core
      .with(parameters, guest ?? "", room ?? "", roomParameters ?? {}, token ?? "", resumeKey ?? "")
      .create(
        options.interpolationDelay ?? -1,
        options.inputOnEveryTick ?? false,
        options.silenceTimeout ?? 15,
        options.connectTimeout ?? 5,
        options.predict ?? true,
        options.resume ?? true,
      );
  }

  // Joining. The session decides about tickets, redirects, retries and resuming.

  /** Starts to join the server at a URL such as "http://127.0.0.1:7777". Call it once, at most. */
  join(url: string): void {
    this.#core.with(normalise(url)).join();
  }

  /** The next thing to do. After each update, and each call below, call it until it gives nothing. */
  pollRequest(now: number): TransportRequest | undefined {
    return this.#core.read(this.#core.exports.poll_request(now)).optional((r) => ({
      type: r.oneOf(["post", "open", "drop", "hang_up"]),
      url: r.text(),
      body: r.text(),
    }));
  }

  answer(status: number, body: string, now: number): void {
    this.#core.with(body).answer(status, now);
  }

  opened(): void {
    this.#core.exports.opened();
  }

  /** The room's name, from when the server has given a ticket for it. */
  get room(): string | undefined {
    return this.#core.read(this.#core.exports.room()).text() || undefined;
  }

  /** Those that the room really has, from the same time. */
  get roomParameters(): Partial<G["roomParameters"]> {
    const values = readValues(this.#core.read(this.#core.exports.room_parameters()));
    return Object.fromEntries(values) as Partial<G["roomParameters"]>;
  }

  // The transport's side. Those who `join` need neither `connect` nor `isLost`.

  /**
   * Starts on a connection that has just opened, so that the next message is a Hello. The first
   * connection to a room that asks for no ticket can do without.
   */
  connect(ticket: string): void {
    this.#core.with(ticket).connect();
  }

  /** The connection has failed, or could not be made. That ends the session, unless it can resume. */
  lose({ reason, message }: Closure, now: number): void {
    this.#core.with(message).lose(numberOf(reason), now);
  }

  /**
   * Whether it is waiting to resume: drop the connection, get a ticket for `resumeKey`, and `connect`
   * another. It also comes to this when the server has been silent for three seconds.
   */
  get isLost(): boolean {
    return this.#core.exports.is_lost() === 1;
  }

  /** From when the connection is lost until the game goes on, or the session ends. */
  get isReconnecting(): boolean {
    return this.#core.exports.is_reconnecting() === 1;
  }

  /** Empty if the session cannot resume, as before a new player's first frame. Keep it secret. */
  get resumeKey(): string {
    return this.#core.read(this.#core.exports.resume_key()).text();
  }

  /**
   * From when the game sends the player to another room until it arrives, or the session ends. Only
   * a session that was told to `join` can follow. Any other ends as "travel".
   */
  get isTravelling(): boolean {
    return this.#core.exports.is_travelling() === 1;
  }

  /**
   * The secret under which a server that takes no tokens saves this player, or else "". It may change
   * with the first frame. Give it to no other server.
   */
  get guest(): string {
    return this.#core.read(this.#core.exports.guest()).text();
  }

  /** Takes one whole message from the server. Fires no callback. */
  receive(message: Uint8Array, now: number): void {
    this.#core.with(message).receive(now);
  }

  /**
   * The next message for the server, if one is due. Call it until it gives nothing, even after
   * leaving, for what `send` had queued.
   */
  pollMessage(now: number): Uint8Array | undefined {
    const message = this.#core.read(this.#core.exports.poll_message(now)).block(Uint8Array);
    return message.length > 0 ? message.slice() : undefined;
  }

  /** Ends the session. The first reason stands, and the next update reports it. */
  close({ reason, message }: Closure = { reason: "left", message: "left the game" }): void {
    this.#core.with(message).close(numberOf(reason));
  }

  // The timeline, which goes back only with a gap that is `restarted`.

  /** Moves the timeline to the server's estimated tick less the delay, and fires callbacks. */
  update(now: number): void {
    this.#dispatcher.during(() => this.#core.exports.update(now));
  }

  /**
   * Moves it to exactly `time` instead, for those who keep time themselves. A call that restarts the
   * timeline stops on its first tick.
   */
  advanceTo(time: number): void {
    this.#dispatcher.during(() => this.#core.exports.advance_to(time));
  }

  get time(): number {
    return this.#core.exports.time();
  }

  /** Every change up to and including this tick has arrived. Later times are extrapolated. */
  get completeTick(): number {
    return this.#core.exports.complete_tick();
  }

  /** Whether an admin has paused the world. The timeline then stops on `completeTick`. */
  get isPaused(): boolean {
    return this.#core.exports.is_paused() === 1;
  }

  /** Of a replay: the seconds of the game that pass in a real one. Otherwise it is 1. */
  get speed(): number {
    return this.#core.exports.speed();
  }

  // The game's side.

  /** Absent until the first frame has arrived. It is another object after a gap that is `reloaded`. */
  get game(): GameInfo | undefined {
    return (this.#game ??= this.#core.read(this.#core.exports.game()).optional(readGame));
  }

  /** Absent until the session has ended. */
  get closure(): Closure | undefined {
    return (this.#closure ??= this.#core.read(this.#core.exports.closure()).optional(readClosure));
  }

  get statistics(): Statistics {
    const r = this.#core.read(this.#core.exports.statistics());
    return {
      roundTrip: r.number(),
      interpolationDelay: r.number(),
      isPredicting: r.flag(),
      corrections: r.number(),
      predictionHash: r.number(),
    };
  }

  /** Those in view at `time`, by rising id. */
  get entities(): readonly Entity[] {
    if (this.#entities) return this.#entities;
    this.#entities = this.#core.read(this.#core.exports.entities()).list(readNumber);
    this.#collections.keepOnly(this.#entities);
    return this.#entities;
  }

  /** Absent if the entity is not in view then, or that is over two seconds behind the timeline. */
  sample(entity: Entity, time = this.time): Sample<G> | undefined {
    return this.#readSample(entity, this.#core.exports.sample(entity, time));
  }

  /** The player as it should be drawn now: predicted if it can be, or else at `time`. */
  samplePlayer(): Sample<G> | undefined {
    const player = this.game?.player ?? 0;
    return this.#readSample(player, this.#core.exports.sample_player());
  }

  /** A row's visible columns. Absent if there is no such row, as for the key "none". */
  row<Table extends NameOf<G["tables"]>>(
    table: Table,
    key: string,
  ): G["tables"][Table] | undefined {
    return this.game?.tables.get(table)?.rows.get(key) as G["tables"][Table] | undefined;
  }

  /**
   * Queues one of the game's messages. It returns false, and does nothing, before the first frame and
   * after the close. Otherwise the message arrives once, or is reported to `onRefusal`. The
   * exception is one that is still queued when the player leaves: it is sent with no report.
   */
  send<Name extends NameOf<G["messages"]>>(
    name: Name,
    values?: Given<G["messages"][Name]>,
  ): boolean {
    return this.#core.with(name, (values ?? {}) as Values).send() === 1;
  }

  // Each returns false, and does nothing, unless the game has a control of that name and type.
  // Axes are clamped to -1..1. A button that goes down and up between two inputs still counts.

  setButton(name: G["controls"]["button"], down: boolean): boolean {
    return this.#core.with(name).set_button(down ? 1 : 0) === 1;
  }

  setAxis(name: G["controls"]["axis"], value: number): boolean {
    return this.#core.with(name).set_axis(value) === 1;
  }

  /** Along the world's X and Z. */
  setStick(name: G["controls"]["stick"], x: number, z: number): boolean {
    return this.#core.with(name).set_stick(x, z) === 1;
  }

  /** A yaw: 0 faces +Z and 90 faces +X. */
  setAngle(name: G["controls"]["angle"], degrees: number): boolean {
    return this.#core.with(name).set_angle(degrees) === 1;
  }

  setPoint(name: G["controls"]["point"], { x, y, z }: Vector): boolean {
    return this.#core.with(name).set_point(x, y, z) === 1;
  }

  setEntity(name: G["controls"]["entity"], entity: Entity): boolean {
    return this.#core.with(name).set_entity(entity) === 1;
  }

  #readSample(entity: Entity, address: number): Sample<G> | undefined {
    const record = this.#core.read(address);
    if (!record.flag()) return undefined;
    return this.#samples.read(record, (unread) =>
      this.#readCollection(entity, unread),
    ) as Sample<G>;
  }

  #readCollection(entity: Entity, unread: Unread): Value {
    // Reading the view afresh also drops the collections of those that have left it.
    void this.entities;
    return this.#collections.get(entity, unread, () => {
      return (
        this.#core.read(this.#core.exports.sampled_value(unread.index)).optional(readValue) ?? []
      );
    });
  }
}
