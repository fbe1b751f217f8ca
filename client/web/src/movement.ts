// Where an entity is between the records that the server sends.
import { wrap } from "./fixed.js";
import type { History } from "./history.js";
import type { Vector } from "./sample.js";
import type { Fields } from "./short_forms.js";
import type * as wire from "./wire.js";

export interface Placement {
  readonly position: Vector;
  /** Degrees. */
  readonly yaw: number;
}

export interface Movement extends Placement {
  readonly tick: number;
  /** Metres and degrees per second. */
  readonly velocity: Vector;
  readonly yawRate: number;
  /** At any point of its tick. */
  readonly teleported: boolean;
  /** The tick of the last teleport, or else of the visit's first movement. */
  readonly unbrokenSince: number;
}

export function readMovement(source: Fields<wire.Movement>, last: Movement | undefined): Movement {
  const tick = source.tick();
  return {
    tick,
    position: { x: source.x() / 1000, y: source.y() / 1000, z: source.z() / 1000 },
    yaw: source.yaw() * (360 / 65_536),
    velocity: {
      x: source.velocityX() / 100,
      y: source.velocityY() / 100,
      z: source.velocityZ() / 100,
    },
    yawRate: source.yawRate(),
    teleported: source.teleported() || (last?.tick === tick && last.teleported),
    unbrokenSince: last && !source.teleported() ? last.unbrokenSince : tick,
  };
}

/** At `fraction` of the way from `tick` to the next. A correction is spread over one tick. */
export function place(
  movements: History<Movement>,
  tick: number,
  fraction: number,
  tickSeconds: number,
): Placement | undefined {
  const now = movements.at(tick);
  const following = movements.at(tick + 1);
  if (!now || !following) return undefined;
  const next = following.teleported ? now : following;
  const sinceNow = (tick - now.tick) * tickSeconds;
  const sinceNext = (tick + 1 - next.tick) * tickSeconds;

  const along = (axis: keyof Vector) => {
    const from = now.position[axis] + now.velocity[axis] * sinceNow;
    return from + (next.position[axis] + next.velocity[axis] * sinceNext - from) * fraction;
  };
  const yaw = now.yaw + now.yawRate * sinceNow;
  const turn = wrap(next.yaw + next.yawRate * sinceNext - yaw + 180, 360) - 180;
  return {
    position: { x: along("x"), y: along("y"), z: along("z") },
    yaw: wrap(yaw + turn * fraction, 360),
  };
}
