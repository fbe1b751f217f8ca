// The core of a client. It has no socket or clock: it is fed bytes and time, and drained of bytes.
import { Encoding } from "flatbuffers";
import { Approximation } from "./approximation/approximation.js";
import { type Callbacks, type Closure, goodbyes, type Reason, type Refusal } from "./callbacks.js";
import { check, CheckedBuffer, FrameError, listOf, required } from "./checked_buffer.js";
import { type Definitions, readManifest } from "./definitions.js";
import { clamp } from "./fixed.js";
import type { Entity, GameInfo } from "./game.js";
import { InputPacer } from "./input_pacer.js";
import { limits } from "./limits.js";
import { type Values, writeHello, writeInput, writeMessage } from "./messages.js";
import { NoticeQueue } from "./notices.js";
import { never, Replica } from "./replica.js";
import { RoundTrip } from "./round_trip.js";
import type { Sample, Vector } from "./sample.js";
import { ServerClock } from "./server_clock.js";
import * as wire from "./wire.js";

export interface Options {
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

/** Seconds of silence after which a session that can resume gives up on its connection. */
const longestSilence = 3;

/** Those after which another connection might do better. */
const passing: readonly Reason[] = [
  "unreachable",
  "connection_lost",
  "server_silent",
  "silent",
  "too_slow",
];

/** Any number of refusals may share one string, so a small frame can stand for a vast copy. */
function shortened(text: string | Uint8Array | null): string {
  const bytes = required(text) as Uint8Array;
  return new TextDecoder().decode(bytes.subarray(0, limits.clientMessageBytes));
}

const tooLarge = (what: string, { length }: Uint8Array) =>
  `${what} would take ${length} bytes, and the most is ${limits.clientMessageBytes}`;

/** The parts of a session that need the manifest. */
interface Joined {
  readonly game: Definitions;
  readonly replica: Replica;
  readonly clock: ServerClock;
  readonly input: InputPacer;
  readonly approximation: Approximation;
}

/**
 * One stay in one room. Game time is in ticks, and may have a fraction. `now` is in seconds, from
 * any clock that never goes back.
 */
export class Session {
  readonly #callbacks: Callbacks;
  readonly #options: Options;
  readonly #roundTrip = new RoundTrip();
  readonly #notices = new NoticeQueue();
  readonly #inView = new Set<Entity>();
  readonly #outbox: Uint8Array[] = [];
  readonly #refusals: Refusal[] = [];
  #entities: readonly Entity[] | undefined;
  #joined: Joined | undefined;
  #time = 0;
  #lastHeard: number | undefined;
  #closure: Closure | undefined;
  #closeReported = false;
  /** Of the present connection. */
  #stage: "greeting" | "greeted" | "playing" | "lost" = "greeting";
  #hello: Uint8Array = new Uint8Array();
  #resumeKey = "";
  #resumeSeconds = 0;
  /** From when a connection is lost until another has its first frame. */
  #outage: { readonly why: Closure; readonly since: number } | undefined;
  #lastUpdate = -Infinity;
  #sequence = 0;

  constructor(callbacks: Callbacks = {}, options: Options = {}) {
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
    // Everyone comes back at once after an outage, so a busy server is worth another try.
    const busy = this.#outage && (why.reason === "full" || why.reason === "too_fast");
    if (!this.#resumeKey || !(busy || passing.includes(why.reason))) return this.close(why);
    this.#outage ??= { why, since: now };
    this.#stage = "lost";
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
    const joined = this.#stage === "playing" ? this.#joined : undefined;
    if (this.#closure)
      return joined && this.#closure.reason === "left" ? this.#outbox.shift() : undefined;
    if (this.#stage === "greeting") {
      this.#stage = "greeted";
      this.#lastHeard = now;
      return this.#hello;
    }
    if (!joined) return undefined;
    // Input goes first, so that a message finds the controls as they were set before it.
    const input = joined.input.take(now);
    if (!input) return this.#outbox.shift();
    joined.approximation.record(++this.#sequence, joined.input.stick(this.#options.moveStick), now);
    // By the time that it arrives the tick is past, so it counts at once, and earns a receipt.
    return writeInput(this.#sequence, Math.floor(this.#time), joined.clock.presentTick(now), input);
  }

  /** Ends the session. The first reason stands, and the next update reports it. */
  close(closure: Closure = { reason: "left", message: "left the game" }): void {
    this.#closure ??= closure;
  }

  // The timeline, which never goes back.

  /** Moves the timeline to the server's estimated tick less the delay, and fires callbacks. */
  update(now: number): void {
    this.#watchConnection(now);
    this.advanceTo(this.#joined?.clock.follow(this.#time, now) ?? 0);
    if (!this.#joined || this.#outage) return;
    const { game, clock, approximation } = this.#joined;
    // An input waits half a tick for its turn on average, and then moves the player over the whole tick before.
    const lead = clock.estimate(now) - this.#time + this.#roundTrip.ticks - 0.5;
    approximation.step(this.#time, clock.isPaused ? 0 : lead / game.tickRate, now);
  }

  /** Moves it to exactly `time` instead, for those who keep time themselves. */
  advanceTo(time: number): void {
    if (this.#closeReported) return;
    if (this.#joined) {
      this.#playUntil(time);
      // Any that these callbacks cause wait for the next update, so that one may send again.
      for (const refusal of this.#refusals.splice(0)) this.#callbacks.onRefusal?.(refusal);
      // Checked only now, since one of those callbacks may have closed the session.
      if (this.#closure) this.#playUntil(this.completeTick);
      this.#joined.replica.follow(this.#time);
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
    return this.#joined?.replica.completeTick ?? 0;
  }

  /** Whether an admin has paused the world. The timeline then stops on `completeTick`. */
  get isPaused(): boolean {
    return this.#joined?.clock.isPaused ?? false;
  }

  // The game's side.

  /** Absent until the first frame has arrived. */
  get game(): GameInfo | undefined {
    return this.#joined?.game;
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
      interpolationDelay: this.#joined?.clock.delay ?? 0,
    };
  }

  /** Those in view at `time`, by rising id. */
  get entities(): readonly Entity[] {
    return (this.#entities ??= [...this.#inView].sort((a, b) => a - b));
  }

  /** Absent if the entity is not in view then, or that is over two seconds behind the timeline. */
  sample(entity: Entity, time = this.#time): Sample | undefined {
    return this.#joined?.replica.sample(entity, time);
  }

  /**
   * The player as it should be drawn now: its sample at `time`, with the position and the yaw moved
   * on by a guess at what the stick has done since.
   */
  samplePlayer(): Sample | undefined {
    const sample = this.#joined && this.sample(this.#joined.game.player);
    return sample && this.#joined?.approximation.adjust(sample);
  }

  /**
   * Queues one of the game's messages; false before the first frame and after the close. The server
   * judges its name, its values and its rate, and `onRefusal` hears of one that changed nothing.
   */
  send(name: string, values: Values = {}): boolean {
    if (!this.#joined || this.#closure) return false;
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
    return this.#joined?.input.setButton(name, down) ?? false;
  }

  setAxis(name: string, value: number): boolean {
    return this.#joined?.input.setAxes(name, "axis", [value]) ?? false;
  }

  /** Along the world's X and Z. */
  setStick(name: string, x: number, z: number): boolean {
    return this.#joined?.input.setAxes(name, "stick", [x, z]) ?? false;
  }

  /** A yaw: 0 faces +Z and 90 faces +X. */
  setAngle(name: string, degrees: number): boolean {
    return this.#joined?.input.setAngle(name, degrees) ?? false;
  }

  setPoint(name: string, point: Vector): boolean {
    return this.#joined?.input.setPoint(name, point) ?? false;
  }

  setEntity(name: string, entity: Entity): boolean {
    return this.#joined?.input.setEntity(name, entity) ?? false;
  }

  /** Gives why there can be no Hello, if so. */
  #greet(ticket: string): Closure | undefined {
    const parameters = this.#resumeKey ? {} : (this.#options.parameters ?? {});
    this.#hello = writeHello(parameters, ticket, this.#resumeKey);
    this.#stage = "greeting";
    this.#lastHeard = undefined;
    if (this.#hello.length <= limits.clientMessageBytes) return undefined;
    return { reason: "bad_parameters", message: tooLarge("the parameters", this.#hello) };
  }

  #watchConnection(now: number): void {
    const silent = { reason: "server_silent", message: "the server has gone silent" } as const;
    const heard = this.isLost ? now : (this.#lastHeard ?? now);
    // The short silence is as of the update before: if it is the caller that has stalled, frames may
    // be waiting for it to receive them.
    if (
      now - heard > (this.#options.silenceTimeout ?? 15) ||
      (this.#resumeKey && this.#lastUpdate - heard > longestSilence)
    )
      this.lose(silent, now);
    this.#lastUpdate = now;
    if (this.#outage && now - this.#outage.since > this.#resumeSeconds)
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
    check(
      !manifest === (this.#stage === "playing"),
      "the first frame, and no other, must have the manifest",
    );
    if (manifest && manifest.protocol() !== wire.protocolVersion) {
      const message = `the server speaks protocol ${manifest.protocol()} and this client ${wire.protocolVersion}`;
      return this.close({ reason: "version_mismatch", message });
    }
    const { replica, clock, approximation } = manifest
      ? this.#join(manifest)
      : required(this.#joined);
    clock.observe(frame.tick(), frame.paused(), now);
    this.#notices.add(replica.apply(frame));
    const receipt = frame.receipt();
    if (receipt) {
      this.#roundTrip.observe(receipt);
      approximation.acknowledge(receipt.sequence());
    }
    for (const refusal of listOf(frame.refusalsLength(), (i) => frame.refusals(i))) {
      check(this.#refusals.length < limits.waitingRefusals, "too many refusals are waiting");
      this.#refusals.push({
        name: shortened(refusal.name(Encoding.UTF8_BYTES)),
        reason: shortened(refusal.reason(Encoding.UTF8_BYTES)),
      });
    }
  }

  /** Takes the manifest of a connection. That of a resumed one tells nothing new of the game. */
  #join(manifest: wire.Manifest): Joined {
    if (!this.#joined) {
      const game = readManifest(manifest);
      const replica = new Replica(game);
      this.#joined = {
        game,
        replica,
        clock: new ServerClock(game, this.#options.interpolationDelay),
        input: new InputPacer(game, this.#options.inputOnEveryTick ?? false),
        approximation: new Approximation(game, replica),
      };
    }
    check(manifest.player() === this.#joined.game.player, "it resumes another player");
    this.#resumeSeconds = manifest.resumeSeconds();
    const canResume = (this.#options.resume ?? true) && this.#resumeSeconds > 0;
    this.#resumeKey = canResume ? (manifest.resumeKey() ?? "") : "";
    this.#stage = "playing";
    this.#outage = undefined;
    this.#joined.input.repeat();
    return this.#joined;
  }

  #playUntil(time: number): void {
    if (time > this.#time) this.#time = clamp(time, 0, never);
    for (const { callback, change } of this.#notices.take(this.#time)) {
      if (callback === "onEnter" || callback === "onLeave") {
        this.#inView[callback === "onEnter" ? "add" : "delete"](change.entity);
        this.#entities = undefined;
      }
      // A notice pairs each callback with its own sort of change, which the types cannot follow.
      (this.#callbacks as Partial<Record<typeof callback, (change: unknown) => void>>)[callback]?.(
        change,
      );
    }
  }
}
