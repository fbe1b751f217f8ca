// Where the timeline should be, judged from when frames arrive. Times of day are in seconds.
import { clamp } from "./fixed.js";
import type { GameInfo } from "./game.js";
import { limits } from "./limits.js";

const offsetWindow = 1;
/** Roughly how long the timeline takes to absorb an error. One further behind than this jumps. */
const easingTime = 0.5;
/** The longest lateness that the delay allows for, and the time in which it forgets half of one. */
const [mostJitter, jitterHalfLife] = [0.3, 4];

/** Ticks that the timeline may go past the last frame. */
export const overrunOf = (game: GameInfo) =>
  Math.max(game.heartbeatInterval, game.sendInterval) + 1;

export class ServerClock {
  isPaused = false;
  /** Of a replay: the seconds of the game that pass in a real one. */
  speed = 1;

  private readonly tickRate: number;
  private readonly sendInterval: number;
  private readonly overrun: number;
  /**
   * The server's tick less our own clock's. The network only ever delays a frame, so the highest
   * reading is the truest. Two windows let old readings lapse, for when the server loses time.
   */
  private offset = -Infinity;
  private earlierOffset = -Infinity;
  private windowStart = -Infinity;
  private lastTick = 0;
  /** Ticks by which frames have lately been later than the earliest. */
  private jitter = 0;
  private observed = -Infinity;
  private followed: number | undefined;

  /** `fixedDelay` is in ticks. It must observe a frame before it is followed. */
  constructor(
    game: GameInfo,
    private readonly fixedDelay: number | undefined,
  ) {
    this.tickRate = game.tickRate;
    this.sendInterval = game.sendInterval;
    this.overrun = overrunOf(game);
  }

  /** Ticks by which the timeline should trail. The 2 already allow for one tick of jitter. */
  get delay(): number {
    if (this.fixedDelay !== undefined) return this.stretch * this.fixedDelay;
    return this.stretch * (this.sendInterval + 2) + Math.max(this.jitter - 1, 0);
  }

  /** The tick of a frame that arrived at `now` with the least delay. */
  estimate(now: number): number {
    return now * this.pace + Math.max(this.offset, this.earlierOffset);
  }

  /** The estimate in whole ticks, or 0 while the server may not be keeping up with it. */
  presentTick(now: number): number {
    const tick = Math.floor(this.estimate(now));
    return this.isPaused || tick > this.furthest ? 0 : tick;
  }

  observe(tick: number, paused: boolean, speed: number, now: number): void {
    const before = this.speed;
    this.speed = Number.isNaN(speed) ? 1 : clamp(speed, limits.slowestReplay, limits.fastestReplay);
    // The same lateness is another number of ticks at another speed.
    this.jitter *= this.speed / before;
    this.lastTick = tick;
    const reading = tick - now * this.pace;
    if (!paused && (this.isPaused || this.speed !== before)) {
      // Earlier readings say nothing now, and the timeline waits until it has its delay again.
      this.offset = this.earlierOffset = reading;
      this.followed = undefined;
    }
    const age = now - this.windowStart;
    if (age < offsetWindow) this.offset = Math.max(this.offset, reading);
    else {
      this.earlierOffset = age < 2 * offsetWindow ? this.offset : reading;
      this.offset = reading;
      this.windowStart = now;
    }
    if (!paused && !this.isPaused) {
      const lateness = Math.max(this.offset, this.earlierOffset) - reading;
      this.jitter = Math.max(
        Math.min(lateness, mostJitter * this.pace + 1),
        this.jitter * 0.5 ** ((now - this.observed) / jitterHalfLife),
      );
    }
    this.isPaused = paused;
    this.observed = now;
  }

  /** The timeline's place at `now`, given that it was at `time` after the last call. */
  follow(time: number, now: number): number {
    if (this.isPaused) {
      const elapsed = now - (this.followed ?? -Infinity);
      this.followed = now;
      return Math.max(time, Math.min(time + elapsed * this.pace, this.lastTick));
    }
    const target = this.estimate(now) - this.delay;
    let next = target;
    if (this.followed !== undefined) {
      const elapsed = now - this.followed;
      const steady = time + elapsed * this.pace;
      const error = target - steady;
      if (error < easingTime * this.pace) next = steady + error * Math.min(elapsed / easingTime, 1);
    }
    // Until it has moved, the timeline has no pace of its own to keep.
    if (this.followed !== undefined || next > time) this.followed = now;
    return Math.max(time, Math.min(next, this.furthest));
  }

  /** Ticks in a real second. */
  private get pace(): number {
    return this.tickRate * this.speed;
  }

  /** A fast replay needs more ticks for the same margins of real time. */
  private get stretch(): number {
    return Math.max(this.speed, 1);
  }

  private get furthest(): number {
    return this.lastTick + this.stretch * this.overrun;
  }
}
