// The core of a client. It has no socket or clock: it is fed bytes and time, and drained of bytes.
import { Encoding } from "flatbuffers";
import { type Callbacks, type Closure, goodbyes, type Reason, type Refusal } from "./callbacks.js";
import { check, CheckedBuffer, FrameError, listOf, required } from "./checked_buffer.js";
import { readManifest } from "./definitions.js";
import { Epoch } from "./epoch.js";
import { clamp } from "./fixed.js";
import type { Entity, GameInfo } from "./game.js";
import { limits } from "./limits.js";
import { type Values, writeHello, writeInput, writeMessage } from "./messages.js";
import type { Notice } from "./notices.js";
import { never } from "./replica.js";
import { RoundTrip } from "./round_trip.js";
import type { Sample, Vector } from "./sample.js";
import * as wire from "./wire.js";

export interface SessionOptions {
  /** The game's join parameters. If the server refuses them, the reason is "bad_parameters". */
  readonly parameters?: Values;
  /**
   * Ticks by which the timeline trails the server. Unless given, it is the send interval plus 2,
   * and more while frames arrive unevenly.
   */
  readonly interpolationDelay?: number;
  /** Sends input even when it has not changed. */
  readonly inputOnEveryTick?: boolean;
  /** Seconds for which the server may say nothing before the client gives up. The default is 15. */
  readonly silenceTimeout?: number;
  /** Takes up the player again after a lost connection, if the game allows it. The default is true. */
  readonly resume?: boolean;
  /** The stick that moves the player, for `samplePlayer`. The default is the game's first. */
  readonly moveStick?: string;
}

/** How the connection is doing. */
export interface Statistics {
  /** Seconds. Zero until it is known. */
  readonly roundTrip: number;
  /** Ticks. */
  readonly interpolationDelay: number;
}

/**
 * Seconds of silence after which a session that can resume gives up on its connection. A first frame
 * has the whole level, and may take longer.
 */
const [longestSilence, longestGreeting] = [3, 5];

/** Those after which another connection might do better. */
const passing: readonly Reason[] = [
  "unreachable",
  "connection_lost",
  "server_silent",
  "silent",
  "too_slow",
  "moved",
];

/** Any number of refusals may share one string, so a small frame can stand for a vast copy. */
function shortened(text: string | Uint8Array | null): string {
  const bytes = required(text) as Uint8Array;
  return new TextDecoder().decode(bytes.subarray(0, limits.clientMessageBytes));
}

const tooLarge = (what: string, { length }: Uint8Array) =>
  `${what} would take ${length} bytes, and the most is ${limits.clientMessageBytes}`;

/**
 * One stay in one room. Game time is in ticks, and may have a fraction. `now` is in seconds, from
 * any clock that never goes back.
 */
export class Session {
  readonly #callbacks: Callbacks;
  readonly #options: SessionOptions;
  readonly #roundTrip = new RoundTrip();
  /** With their kinds. */
  readonly #inView = new Map<Entity, string>();
  readonly #outbox: Uint8Array[] = [];
  readonly #refusals: Refusal[] = [];
  #entities: readonly Entity[] | undefined;
  /** The one that the game sees. */
  #epoch: Epoch | undefined;
  /** One that has begun to arrive. The next update switches to it. */
  #nextEpoch: Epoch | undefined;
  #time = 0;
  #lastHeard: number | undefined;
  #closure: Closure | undefined;
  #closeReported = false;
  /** Of the present connection. */
  #stage: "greeting" | "greeted" | "playing" | "lost" = "greeting";
  #hello: Uint8Array = new Uint8Array();
  #resumeKey = "";
  #resumeSeconds = 0;
  /** The highest that a manifest has given. It rises each time that a node takes the room over. */
  #revision = 0n;
  /** From when a connection is lost until another has its first frame. */
  #outage: { readonly why: Closure; readonly since: number } | undefined;
  #lastUpdate = -Infinity;
  #sequence = 0;

  constructor(callbacks: Callbacks = {}, options: SessionOptions = {}) {
    this.#callbacks = callbacks;
    this.#options = options;
    this.#closure = this.#greet("");
  }

  // The transport's side.

  /**
   * Starts on a connection that has just opened, so that the next message is a Hello. The first
   * connection to a room that asks for no ticket can do without.
   */
  connect(ticket: string): void {
    const problem = this.#greet(ticket);
    if (problem) this.close(problem);
  }

  /** The connection has failed, or could not be made. That ends the session, unless it can resume. */
  lose(why: Closure, now: number): void {
    if (this.#closure) return;
    // Everyone comes back at once after an outage, so a busy server is worth another try. So is a
    // cluster, one of whose nodes is leaving.
    const busy = this.#outage && ["full", "too_fast", "shutdown"].includes(why.reason);
    if (!this.#resumeKey || !(busy || passing.includes(why.reason))) return this.close(why);
    this.#outage ??= { why, since: now };
    this.#stage = "lost";
    this.#watchGrace(now);
  }

  /**
   * Whether it is waiting to resume: drop the connection, get a ticket for `resumeKey`, and `connect`
   * another. It also comes to this when the server has been silent for three seconds.
   */
  get isLost(): boolean {
    return this.#stage === "lost" && !this.#closure;
  }

  /** Empty until the first frame, and if the session cannot resume. Keep it secret. */
  get resumeKey(): string {
    return this.#resumeKey;
  }

  /** Takes one whole message from the server. Fires no callback. */
  receive(message: Uint8Array, now: number): void {
    if (this.#closure || this.isLost) return;
    this.#lastHeard = now;
    try {
      this.#take(wire.Frame.getRootAsFrame(new CheckedBuffer(message)), now);
    } catch (error) {
      if (!(error instanceof FrameError)) throw error;
      this.close({ reason: "bad_frame", message: `the server sent a bad frame: ${error.message}` });
    }
  }

  /**
   * The next message for the server, if one is due. Call it until it gives nothing, even after
   * leaving, for what `send` had queued.
   */
  pollMessage(now: number): Uint8Array | undefined {
    const epoch = this.#stage === "playing" ? this.#epoch : undefined;
    if (this.#closure)
      return epoch && this.#closure.reason === "left" ? this.#outbox.shift() : undefined;
    if (this.#stage === "greeting") {
      this.#stage = "greeted";
      this.#lastHeard = now;
      return this.#hello;
    }
    if (!epoch) return undefined;
    // Input goes first, so that a message finds the controls as they were set before it.
    const input = epoch.input.take(now);
    if (!input) return this.#outbox.shift();
    this.#sequence++;
    epoch.approximation?.record(this.#sequence, epoch.input.stick(this.#options.moveStick), now);
    // By the time that it arrives the tick is past, so it counts at once, and earns a receipt.
    const tick = epoch.game.isReplay ? 0 : epoch.clock.presentTick(now);
    return writeInput(this.#sequence, Math.floor(this.#time), tick, epoch.id, input);
  }

  /** Ends the session. The first reason stands, and the next update reports it. */
  close(closure: Closure = { reason: "left", message: "left the game" }): void {
    this.#closure ??= closure;
  }

  // The timeline, which goes back only when an epoch starts.

  /** Moves the timeline to the server's estimated tick less the delay, and fires callbacks. */
  update(now: number): void {
    this.#watchConnection(now);
    this.#switchEpoch();
    this.advanceTo(this.#epoch?.clock.follow(this.#time, now) ?? 0);
    if (!this.#epoch || this.#outage) return;
    const { game, clock, approximation } = this.#epoch;
    // An input waits half a tick for its turn on average, and then moves the player over the whole tick before.
    const lead = clock.estimate(now) - this.#time + this.#roundTrip.ticks - 0.5;
    approximation?.step(this.#time, clock.isPaused ? 0 : lead / game.tickRate, now);
  }

  /**
   * Moves it to exactly `time` instead, for those who keep time themselves. If an epoch has started,
   * it goes to that one's first tick, whatever `time` is.
   */
  advanceTo(time: number): void {
    if (this.#closeReported) return;
    if (this.#epoch) {
      this.#playUntil(this.#switchEpoch() ? 0 : time);
      // Any that these callbacks cause wait for the next update, so that one may send again.
      for (const refusal of this.#refusals.splice(0)) this.#callbacks.onRefusal?.(refusal);
      // Checked only now, since one of those callbacks may have closed the session.
      if (this.#closure) this.#playUntil(this.completeTick);
      this.#epoch.replica.follow(this.#time);
    }
    if (!this.#closure) return;
    this.#closeReported = true;
    this.#callbacks.onClose?.(this.#closure);
  }

  get time(): number {
    return this.#time;
  }

  /** Every change up to and including this tick has arrived. Later times are extrapolated. */
  get completeTick(): number {
    return this.#epoch?.replica.completeTick ?? 0;
  }

  /** Whether an admin has paused the world. The timeline then stops on `completeTick`. */
  get isPaused(): boolean {
    return this.#epoch?.clock.isPaused ?? false;
  }

  /** Of a replay: the seconds of the game that pass in a real one. Otherwise it is 1. */
  get speed(): number {
    return this.#epoch?.clock.speed ?? 1;
  }

  // The game's side.

  /** Absent until the first frame has arrived. It is another object after a gap that is `reloaded`. */
  get game(): GameInfo | undefined {
    return this.#epoch?.game;
  }

  /** Absent until the session has ended. */
  get closure(): Closure | undefined {
    return this.#closure;
  }

  /** From when the connection is lost until the game goes on, or the session ends. */
  get isReconnecting(): boolean {
    return this.#outage !== undefined && !this.#closure;
  }

  get statistics(): Statistics {
    return {
      roundTrip: this.#roundTrip.ticks / (this.game?.tickRate ?? 1),
      interpolationDelay: this.#epoch?.clock.delay ?? 0,
    };
  }

  /** Those in view at `time`, by rising id. */
  get entities(): readonly Entity[] {
    return (this.#entities ??= [...this.#inView.keys()].sort((a, b) => a - b));
  }

  /** Absent if the entity is not in view then, or that is over two seconds behind the timeline. */
  sample(entity: Entity, time = this.#time): Sample | undefined {
    return this.#epoch?.replica.sample(entity, time);
  }

  /**
   * The player as it should be drawn now: its sample at `time`, with the position and the yaw moved
   * on by a guess at what the stick has done since.
   */
  samplePlayer(): Sample | undefined {
    const sample = this.#epoch && this.sample(this.#epoch.game.player);
    return sample && (this.#epoch?.approximation?.adjust(sample) ?? sample);
  }

  /**
   * Queues one of the game's messages; false before the first frame and after the close. The server
   * judges its name, its values and its rate, and `onRefusal` hears of one that changed nothing.
   */
  send(name: string, values: Values = {}): boolean {
    if (!this.#epoch || this.#closure) return false;
    const message = writeMessage(name, values);
    if (message.length > limits.clientMessageBytes) {
      this.#refusals.push({ name, reason: tooLarge("it", message) });
    } else if (this.#outbox.length >= limits.waitingMessages) {
      this.#refusals.push({
        name,
        reason: `${limits.waitingMessages} messages are waiting already`,
      });
    } else this.#outbox.push(message);
    return true;
  }

  // Each returns false, and does nothing, unless the game has a control of that name and type.
  // Axes are clamped to -1..1. A button that goes down and up between two inputs still counts.

  setButton(name: string, down: boolean): boolean {
    return this.#epoch?.input.setButton(name, down) ?? false;
  }

  setAxis(name: string, value: number): boolean {
    return this.#epoch?.input.setAxes(name, "axis", [value]) ?? false;
  }

  /** Along the world's X and Z. */
  setStick(name: string, x: number, z: number): boolean {
    return this.#epoch?.input.setAxes(name, "stick", [x, z]) ?? false;
  }

  /** A yaw: 0 faces +Z and 90 faces +X. */
  setAngle(name: string, degrees: number): boolean {
    return this.#epoch?.input.setAngle(name, degrees) ?? false;
  }

  setPoint(name: string, point: Vector): boolean {
    return this.#epoch?.input.setPoint(name, point) ?? false;
  }

  setEntity(name: string, entity: Entity): boolean {
    return this.#epoch?.input.setEntity(name, entity) ?? false;
  }

  /** Gives why there can be no Hello, if so. */
  #greet(ticket: string): Closure | undefined {
    const parameters = this.#resumeKey ? {} : (this.#options.parameters ?? {});
    const edition = (this.#nextEpoch ?? this.#epoch)?.game.edition ?? 0n;
    this.#hello = writeHello(parameters, ticket, this.#resumeKey, edition);
    this.#stage = "greeting";
    this.#lastHeard = undefined;
    if (this.#hello.length <= limits.clientMessageBytes) return undefined;
    return { reason: "bad_parameters", message: tooLarge("the parameters", this.#hello) };
  }

  #watchConnection(now: number): void {
    const silent = { reason: "server_silent", message: "the server has gone silent" } as const;
    const heard = this.isLost ? now : (this.#lastHeard ?? now);
    const patience = this.#stage === "playing" ? longestSilence : longestGreeting;
    // The short silence is as of the update before: if it is the caller that has stalled, frames may
    // be waiting for it to receive them.
    if (
      now - heard > (this.#options.silenceTimeout ?? 15) ||
      (this.#resumeKey && this.#lastUpdate - heard > patience)
    )
      this.lose(silent, now);
    this.#lastUpdate = now;
    this.#watchGrace(now);
  }

  /** A connection that is open may yet get the player, so it is left to succeed or fail. */
  #watchGrace(now: number): void {
    if (this.isLost && this.#outage && now - this.#outage.since > this.#resumeSeconds)
      this.close(this.#outage.why);
  }

  #take(frame: wire.Frame, now: number): void {
    const goodbye = frame.goodbye();
    if (goodbye) {
      const reason = goodbyes.at(goodbye.reason()) ?? "other";
      const message = `the server ended the connection (${reason}): ${required(goodbye.message())}`;
      return this.lose({ reason, message }, now);
    }

    const manifest = frame.manifest();
    if (manifest && manifest.protocol() !== wire.protocolVersion) {
      const message = `the server speaks protocol ${manifest.protocol()} and this client ${wire.protocolVersion}`;
      return this.close({ reason: "version_mismatch", message });
    }
    if (manifest && manifest.revision() < this.#revision)
      return this.lose({ reason: "moved", message: "this node no longer has the room" }, now);
    this.#file(frame, manifest, now);
    if (manifest) this.#welcome(manifest);
    const receipt = frame.receipt();
    if (receipt) this.#roundTrip.observe(receipt);
    for (const refusal of listOf(frame.refusalsLength(), (i) => frame.refusals(i))) {
      check(this.#refusals.length < limits.waitingRefusals, "too many refusals are waiting");
      this.#refusals.push({
        name: shortened(refusal.name(Encoding.UTF8_BYTES)),
        reason: shortened(refusal.reason(Encoding.UTF8_BYTES)),
      });
    }
  }

  /** Gives a frame to the newest epoch, or starts another with it. */
  #file(frame: wire.Frame, manifest: wire.Manifest | null, now: number): void {
    const newest = this.#nextEpoch ?? this.#epoch;
    const isFirst = this.#stage !== "playing";
    check(!isFirst || manifest !== null, "the first frame of a connection must have the manifest");
    if (!newest) {
      this.#epoch = new Epoch(readManifest(required(manifest)), this.#options, frame, now);
      return;
    }

    const starts = frame.epoch() !== 0 && frame.epoch() !== newest.id;
    if (isFirst || starts) check(frame.gap() !== null, "it starts afresh without a gap");
    else check(!manifest, "it has a manifest, but starts neither a connection nor an epoch");
    check(!manifest || manifest.player() === newest.game.player, "it is for another player");
    const edition = manifest?.edition() ?? newest.game.edition;
    if (starts) {
      // A replay may seek to another edition and back between two updates.
      const known = [newest, this.#epoch].find((each) => each?.game.edition === edition)?.game;
      const game = known ?? readManifest(required(manifest));
      this.#nextEpoch = new Epoch(game, this.#options, frame, now);
    } else {
      check(edition === newest.game.edition, "the game has changed within an epoch");
      newest.take(frame, now);
    }
  }

  /** Takes what a manifest says of the connection. */
  #welcome(manifest: wire.Manifest): void {
    this.#revision = manifest.revision();
    this.#resumeSeconds = manifest.resumeSeconds();
    const canResume = (this.#options.resume ?? true) && this.#resumeSeconds > 0;
    this.#resumeKey = canResume ? (manifest.resumeKey() ?? "") : "";
    if (this.#stage !== "playing") this.#epoch?.input.repeat();
    this.#stage = "playing";
    this.#outage = undefined;
  }

  /** Plays what is left of the present epoch, and moves to the next. False if there is none. */
  #switchEpoch(): boolean {
    const [old, next] = [this.#epoch, this.#nextEpoch];
    if (!old || !next || this.#closeReported) return false;
    this.#playUntil(old.replica.completeTick);
    const from = old.replica.completeTick + 1;
    for (const [entity, kind] of [...this.#inView].sort(([a], [b]) => a - b))
      this.#fire({ callback: "onLeave", change: { entity, kind, tick: from } });

    next.input.inherit(old.input);
    this.#epoch = next;
    this.#nextEpoch = undefined;
    this.#time = next.firstTick;
    const reloaded = next.game !== old.game;
    this.#callbacks.onGap?.({ from, tick: next.firstTick, restarted: true, reloaded });
    return true;
  }

  #playUntil(time: number): void {
    if (time > this.#time) this.#time = clamp(time, 0, never);
    for (const notice of this.#epoch?.notices.take(this.#time) ?? []) this.#fire(notice);
  }

  #fire({ callback, change }: Notice): void {
    if (callback === "onEnter" || callback === "onLeave") {
      if (callback === "onEnter") this.#inView.set(change.entity, change.kind);
      else this.#inView.delete(change.entity);
      this.#entities = undefined;
    }
    // A notice pairs each callback with its own sort of change, which the types cannot follow.
    (this.#callbacks as Partial<Record<typeof callback, (change: unknown) => void>>)[callback]?.(
      change,
    );
  }
}
