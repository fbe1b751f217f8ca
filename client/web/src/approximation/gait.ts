// What the stick does to the player, learnt from what the server made of it.
import { wrap } from "../fixed.js";
import type { Movement } from "../movement.js";
import type { Flat } from "./terrain.js";

/** Seconds for which the player may ignore the stick before it counts as held. */
const patience = 0.07;
/** Seconds for which a higher speed must last. A dash or a shove is over sooner. */
const longestBurst = 0.3;
/** The cosine of the widest angle at which the player is still going the stick's way. */
const leastAgreement = 0.9;

/** In degrees. */
export const headingOf = ({ x, z }: Flat) => (Math.atan2(x, z) * 180) / Math.PI;
/** The short way, in degrees. */
export const turnBetween = (from: number, to: number) => wrap(to - from + 180, 360) - 180;

export class Gait {
  /** Whether the player turns to where it is going. */
  facesItsWay = false;

  private lastSpeed = 0;
  private fasterSince: number | undefined;
  private ignoredSince: number | undefined;
  private isHeld = false;
  private lastEntry = 0;

  /** Metres a second. Zero until the stick has moved the player, and while it does not. */
  get speed(): number {
    return this.isHeld ? 0 : this.lastSpeed;
  }

  /**
   * `way` is the unit vector that the server was acting on at `seconds` of its time; absent if there
   * was none, or a wall was in it. `lastEntry` is the tick on which the player last entered a state.
   */
  observe(movement: Movement, lastEntry: number, way: Flat | undefined, seconds: number): void {
    const { x, z } = movement.velocity;
    const speed = Math.hypot(x, z);
    const obeys = way && x * way.x + z * way.z > leastAgreement * speed;
    // Whatever held it may have ended with its state. The stick itself tells soon enough, if in use.
    if (obeys || (!way && lastEntry !== this.lastEntry)) this.isHeld = false;
    this.lastEntry = lastEntry;
    this.ignoredSince = way && !obeys ? (this.ignoredSince ?? seconds) : undefined;
    if (seconds - (this.ignoredSince ?? seconds) > patience) this.isHeld = true;

    const isFaster = obeys && this.lastSpeed > 0 && speed > this.lastSpeed;
    this.fasterSince = isFaster ? (this.fasterSince ?? seconds) : undefined;
    if (!obeys) return;
    if (seconds - (this.fasterSince ?? -Infinity) > longestBurst) this.lastSpeed = speed;
    if (movement.yawRate === 0)
      this.facesItsWay = Math.abs(turnBetween(movement.yaw, headingOf(way))) < 10;
  }
}
