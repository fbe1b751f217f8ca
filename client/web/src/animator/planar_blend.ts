// The weights of a blend by two parameters, as shared/animation/planar_blend.cpp finds them.
import { at } from "../at.js";
import { clamp, type Fixed, one, over, scaled, wrap } from "../fixed.js";
import { limits } from "../limits.js";
import { MotionType } from "../wire.js";
import type { Blend, Point } from "./animator.js";

const halfTurn = 180 * one;

const isOrigin = (p: Point) => p.x === 0 && p.y === 0;
const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
const dot = (a: Point, b: Point) => a.x * b.x + a.y * b.y;
const cross = (a: Point, b: Point) => a.x * b.y - a.y * b.x;

/** One for each child, in proportion: they need not sum to 1. */
export function planarWeights({ type, children }: Blend, x: Fixed, y: Fixed): Fixed[] {
  const furthest = limits.blendCoordinate * one;
  const p = { x: clamp(x, -furthest, furthest), y: clamp(y, -furthest, furthest) };
  if (type === MotionType.SimpleDirectional) return simpleDirectional(children, p);
  if (type === MotionType.FreeformDirectional) {
    const weights = freeformDirectional(children, p);
    // Polar bands can leave a gap that no child covers; on the plane the nearest child always does.
    if (weights.some((weight) => weight > 0)) return weights;
  }
  return narrowestBands(children, (from, to) => band(minus(p, from), minus(to, from)));
}

/**
 * How much is left of a child's weight at `offset` from it, in the band that falls from 1 at the
 * child to 0 at another that is `span` away.
 */
function band(offset: Point, span: Point): Fixed {
  return one - over(dot(offset, span), dot(span, span));
}

function narrowestBands<T>(children: readonly T[], between: (from: T, to: T) => Fixed): Fixed[] {
  if (children.length === 1) return [one];
  return children.map((from, i) => {
    const bands = children.map((to, j) => (i === j ? Infinity : between(from, to)));
    return Math.max(Math.min(...bands), 0);
  });
}

interface Polar {
  readonly radius: Fixed;
  readonly degrees: Fixed;
}

const polar = ({ x, y }: Point): Polar => ({
  radius: Math.round(Math.hypot(x, y)),
  degrees: Math.round((Math.atan2(y, x) / Math.PI) * halfTurn),
});

/** Anticlockwise is positive. The origin lies in every direction. */
function turnBetween(from: Polar, to: Polar): Fixed {
  if (from.radius === 0 || to.radius === 0) return 0;
  return wrap(to.degrees - from.degrees + halfTurn, 2 * halfTurn) - halfTurn;
}

function freeformDirectional(children: readonly Point[], point: Point): Fixed[] {
  const p = polar(point);
  return narrowestBands(children.map(polar), (from, to) => {
    const turn = turnBetween(from, p);
    let span = to.radius === 0 ? turn : turnBetween(from.radius === 0 ? p : from, to);
    // A child straight opposite lies both ways round; the way through the point counts.
    if (span === -halfTurn && turn > 0) span = halfTurn;
    const mean = scaled(from.radius + to.radius, 1, 2);
    if (mean === 0) return one;
    const offset = (radius: Fixed, degrees: Fixed) => ({
      x: over(radius - from.radius, mean),
      y: Math.round((degrees * Math.PI) / 90),
    });
    return band(offset(p.radius, turn), offset(to.radius, span));
  });
}

/** The child that is the least turn from `p` on one side of it, or straight along it. */
function nearestByAngle(children: readonly Point[], p: Point, side: 1 | -1): Point | undefined {
  let nearest: Point | undefined;
  for (const child of children) {
    const across = cross(p, child) * side;
    if (across < 0 || (across === 0 && dot(p, child) <= 0)) continue;
    if (!nearest || cross(child, nearest) * side > 0) nearest = child;
  }
  return nearest;
}

function simpleDirectional(children: readonly Point[], p: Point): Fixed[] {
  const a = nearestByAngle(children, p, 1);
  const b = nearestByAngle(children, p, -1);
  let ofA = 0;
  let outer = 0;
  if (a && b && cross(p, a) === 0) {
    outer = ofA = Math.min(over(dot(p, a), dot(a, a)), one);
  } else if (a && b && cross(b, a) > 0) {
    // p = wa * a + wb * b, scaled back if it lies beyond the line between them.
    const whole = Math.max(cross(b, a), cross(b, p) + cross(p, a));
    outer = over(cross(b, p) + cross(p, a), whole);
    ofA = over(cross(b, p), whole);
  }

  const weights = children.map((child) => (child === a ? ofA : child === b ? outer - ofA : 0));
  const rest = one - outer;
  const centre = children.findIndex(isOrigin);
  // Multiplying the others, rather than dividing the rest, shares it out without rounding.
  if (centre < 0) return weights.map((weight) => weight * children.length + rest);
  weights[centre] = at(weights, centre) + rest;
  return weights;
}
