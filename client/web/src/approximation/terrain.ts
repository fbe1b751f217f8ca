// Enough of the level to keep a guessed position out of its walls and on its floors.
import { at } from "../at.js";
import { clamp } from "../fixed.js";
import type { Blocker, Entity, Level } from "../game.js";
import type { Vector } from "../sample.js";

/** A place or a way, seen from above. */
export interface Flat {
  readonly x: number;
  readonly z: number;
}

export const distance = (a: Flat, b: Flat) => Math.hypot(a.x - b.x, a.z - b.z);
export const along = (from: Flat, way: Flat, scale: number): Flat => ({
  x: from.x + way.x * scale,
  z: from.z + way.z * scale,
});

/** Metres. Just under a character's, so that one who stands at a wall is not pushed from it. */
const radius = 0.38;
/** Metres above the feet at which walls are felt: over any step. */
const waist = 0.9;
/** Metres. No walk is longer. */
export const longestWalk = 8;
/** Metres that the player may move before the triangles near it are sought again. */
const slack = 2;
/** The upward part of the normal of the steepest floor. */
const steepest = 0.6;

type Wall = readonly [Flat, Flat];

interface Triangle {
  readonly corners: readonly [Vector, Vector, Vector];
  readonly isFloor: boolean;
}

/** Twice the area from above: positive if it faces up. */
const area = (a: Flat, b: Flat, c: Flat) => (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);

function triangleOf(a: Vector, b: Vector, c: Vector): Triangle {
  const side = (axis: "x" | "z") =>
    (b.y - a.y) * (c[axis] - a[axis]) - (b[axis] - a[axis]) * (c.y - a.y);
  const up = area(a, b, c);
  return { corners: [a, b, c], isFloor: up > steepest * Math.hypot(side("x"), up, side("z")) };
}

/** Where it crosses a height, if it does. */
function sectionOf({ corners }: Triangle, y: number): Wall[] {
  const [first, second] = corners.flatMap((a, i) => {
    const b = at(corners, (i + 1) % 3);
    if (a.y < y === b.y < y) return [];
    return [along(a, along(b, a, -1), (y - a.y) / (b.y - a.y))];
  });
  return first && second ? [[first, second]] : [];
}

function sidesOf({ position, width, depth, yaw }: Blocker): Wall[] {
  const [sin, cos] = [Math.sin((yaw * Math.PI) / 180), Math.cos((yaw * Math.PI) / 180)];
  const corner = (across: number, ahead: number) =>
    along(along(position, { x: cos, z: -sin }, across * width), { x: sin, z: cos }, ahead * depth);
  const corners = [corner(-0.5, -0.5), corner(0.5, -0.5), corner(0.5, 0.5), corner(-0.5, 0.5)];
  return corners.map((each, i) => [each, at(corners, (i + 1) % 4)]);
}

function nearestOn([a, b]: Wall, point: Flat): Flat {
  const span = along(b, a, -1);
  const part = ((point.x - a.x) * span.x + (point.z - a.z) * span.z) / distance(a, b) ** 2;
  return along(a, span, clamp(part || 0, 0, 1));
}

export class Terrain {
  private centre: Flat | undefined;
  private near: Triangle[] = [];
  private walls: Wall[] = [];

  constructor(
    private readonly level: Level,
    private readonly blocks: (entity: Entity) => boolean,
  ) {}

  /** The other methods then hold for a character at this height, within `longestWalk` of here. */
  standAt(feet: Vector): void {
    if (!this.centre || distance(this.centre, feet) > slack) this.gather(feet);
    const y = feet.y + waist;
    const shut = this.level.blockers.filter(
      ({ entity, position, height, width, depth }) =>
        position.y < y &&
        y < position.y + height &&
        distance(position, feet) < longestWalk + width + depth &&
        this.blocks(entity),
    );
    this.walls = [
      ...this.near.flatMap((each) => (each.isFloor ? [] : sectionOf(each, y))),
      ...shut.flatMap(sidesOf),
    ];
  }

  /** Where a character ends that goes `metres` along a unit vector, and slides along walls. */
  walk(from: Flat, way: Flat, metres: number): Flat {
    const walls = this.walls.filter(
      (wall) => distance(nearestOn(wall, from), from) < metres + radius,
    );
    const steps = Math.ceil(metres / (radius / 2));
    let place = from;
    for (let step = 0; step < steps; step++) {
      place = along(place, way, metres / steps);
      for (const wall of walls) {
        const touch = nearestOn(wall, place);
        const gap = distance(touch, place);
        if (gap > 0 && gap < radius) place = along(touch, along(place, touch, -1), radius / gap);
      }
    }
    const within = (value: number, size: number) =>
      size > 0 ? clamp(value, -size / 2, size / 2) : value;
    return { x: within(place.x, this.level.width), z: within(place.z, this.level.depth) };
  }

  /** The height of the highest floor there that is not above `top`; -Infinity if there is none. */
  floorAt(place: Flat, top: number): number {
    let highest = this.level.ground && top >= 0 ? 0 : -Infinity;
    for (const { corners, isFloor } of this.near) {
      if (!isFloor) continue;
      const [a, b, c] = corners;
      const [u, v, w] = [area(place, b, c), area(a, place, c), area(a, b, place)];
      const y = (u * a.y + v * b.y + w * c.y) / (u + v + w);
      if (Math.min(u, v, w) >= 0 && y <= top) highest = Math.max(highest, y);
    }
    return highest;
  }

  private gather(centre: Flat): void {
    const { vertices, triangles } = this.level;
    const read = (corner: number, axis: number) =>
      vertices[3 * (triangles[corner] ?? 0) + axis] ?? 0;
    const isNear = (first: number, axis: number, middle: number) => {
      const [a, b, c] = [read(first, axis), read(first + 1, axis), read(first + 2, axis)];
      const reach = longestWalk + slack;
      return Math.min(a, b, c) < middle + reach && Math.max(a, b, c) > middle - reach;
    };
    const corner = (i: number) => ({ x: read(i, 0), y: read(i, 1), z: read(i, 2) });
    this.centre = centre;
    this.near = [];
    for (let i = 0; i < triangles.length; i += 3) {
      if (isNear(i, 0, centre.x) && isNear(i, 2, centre.z))
        this.near.push(triangleOf(corner(i), corner(i + 1), corner(i + 2)));
    }
  }
}
