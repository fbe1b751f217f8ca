// A guess at where the player will be once the server has had the input that is on its way. It is
// the place on the timeline, plus a walk by each input that the timeline does not show yet.
import type { Definitions } from "../definitions.js";
import { wrap } from "../fixed.js";
import type { Replica } from "../replica.js";
import type { Sample, Vector } from "../sample.js";
import { Gait, headingOf, turnBetween } from "./gait.js";
import { along, distance, type Flat, longestWalk, Terrain } from "./terrain.js";

/** Seconds. It looks no further ahead of the timeline. */
const longestLead = 0.75;
/** Seconds in which an error shrinks to about a third. */
const easingTime = 0.1;
/** Of the stick's whole reach. */
const deadZone = 0.2;
/** Metres within which a wall explains why the player is not going the stick's way. */
const feeler = 0.2;
/** Seconds of input that are kept. */
const memory = 5;

/** The stick from when an input was sent until the next. */
interface Stride {
  readonly sequence: number;
  readonly since: number;
  /** A unit vector; absent at rest. */
  readonly way: Flat | undefined;
}

interface Leg {
  readonly way: Flat;
  readonly metres: number;
}

/** What the last step knew and showed. */
interface Step {
  readonly now: number;
  readonly unbrokenSince: number;
  /** Of what is shown, from the timeline's own. */
  readonly offset: Vector;
  readonly turn: number;
  readonly shown: Flat;
  readonly yaw: number;
}

export class Approximation {
  private readonly strides: Stride[] = [];
  private readonly gait = new Gait();
  private readonly terrain: Terrain;
  /** A player with an angle to aim faces that, if only by chance the way that it goes. */
  private readonly aims: boolean;
  private applied = 0;
  private last: Step | undefined;

  constructor(
    private readonly game: Definitions,
    private readonly replica: Replica,
  ) {
    this.terrain = new Terrain(
      game.level,
      (entity) => replica.sample(entity, replica.completeTick)?.blocks ?? false,
    );
    this.aims = game.controls.some(({ type }) => type === "angle");
  }

  /** An input has gone to the server. */
  record(sequence: number, { x, z }: Flat, now: number): void {
    const length = Math.hypot(x, z);
    const way = length > deadZone ? { x: x / length, z: z / length } : undefined;
    this.strides.push({ sequence, since: now, way });
    while ((this.strides[1]?.since ?? now) < now - memory) this.strides.shift();
  }

  /** The frames so far show what came of the inputs up to this one. */
  acknowledge(sequence: number): void {
    this.applied = sequence;
  }

  /** `lead` is the seconds from sending an input until the timeline, now at `time`, shows it. */
  step(time: number, lead: number, now: number): void {
    const base = this.replica.courseOf(this.game.player, time);
    const last = base?.movement.unbrokenSince === this.last?.unbrokenSince ? this.last : undefined;
    this.last = undefined;
    if (!base) return;
    const { position, yaw } = base.placement;
    this.terrain.standAt(position);
    if (lead > 0) this.learn(Math.max(this.replica.completeTick, time));

    const from = now - Math.min(lead, longestLead, longestWalk / this.gait.speed);
    const pending = this.gait.speed > 0 && lead > 0 ? this.legs(from, now) : [];
    const target = this.walk(position, pending);
    const way = pending.at(-1)?.way;

    // While it is ahead it moves by the stick, and otherwise with the timeline. Only errors are eased.
    const kept = last ? Math.exp((last.now - now) / easingTime) : 0;
    let carried = along(position, last?.offset ?? { x: 0, z: 0 }, 1);
    if (last && way) carried = this.walk(last.shown, this.legs(Math.max(last.now, from), now));
    const shown = along(target, along(carried, target, -1), kept);
    const shownYaw =
      way && this.gait.facesItsWay && !this.aims
        ? headingOf(way) + turnBetween(headingOf(way), last?.yaw ?? yaw) * kept
        : yaw + (last?.turn ?? 0) * kept;
    const rise = this.rise(position, shown);
    this.last = {
      now,
      unbrokenSince: base.movement.unbrokenSince,
      offset: { ...along(shown, position, -1), y: rise + ((last?.offset.y ?? 0) - rise) * kept },
      turn: turnBetween(yaw, shownYaw),
      shown,
      yaw: shownYaw,
    };
  }

  /** The player's sample on the timeline, moved to where the last step put it. */
  adjust(sample: Sample): Sample {
    if (!this.last) return sample;
    const { offset, turn } = this.last;
    const position = { ...along(sample.position, offset, 1), y: sample.position.y + offset.y };
    return { ...sample, position, yaw: wrap(sample.yaw + turn, 360) };
  }

  private learn(time: number): void {
    const newest = this.replica.courseOf(this.game.player, time);
    if (!newest) return;
    const { position } = newest.placement;
    const way = this.strides.filter(({ sequence }) => sequence <= this.applied).at(-1)?.way;
    const isClear =
      way &&
      distance(this.terrain.walk(position, way, feeler), along(position, way, feeler)) < 0.01;
    const seconds = time / this.game.tickRate;
    this.gait.observe(newest.movement, newest.lastEntry, isClear ? way : undefined, seconds);
  }

  /** The ways that the stick pointed between two times, and the metres that each is worth. */
  private legs(from: number, to: number): Leg[] {
    return this.strides.flatMap(({ since, way }, i) => {
      const seconds = Math.min(this.strides[i + 1]?.since ?? to, to) - Math.max(since, from);
      return way && seconds > 0 ? [{ way, metres: seconds * this.gait.speed }] : [];
    });
  }

  private walk(from: Flat, legs: readonly Leg[]): Flat {
    return legs.reduce((place, { way, metres }) => this.terrain.walk(place, way, metres), from);
  }

  /** How much higher the floor is at `to`, for one who is on foot and can walk there. */
  private rise(from: Vector, to: Flat): number {
    const touch = 0.1;
    const here = this.terrain.floorAt(from, from.y + touch);
    const reach = distance(from, to);
    const rise = this.terrain.floorAt(to, here + reach) - here;
    return from.y - here < touch && rise > -reach ? rise : 0;
  }
}
