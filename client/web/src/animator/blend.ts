// From a motion and its parameters to the clips that it plays.
import { at } from "../at.js";
import { clamp, type Fixed, one, scaled, times } from "../fixed.js";
import { MotionType } from "../wire.js";
import type { Blend, Clip, Motion, Words } from "./animator.js";
import { planarWeights } from "./planar_blend.js";

/** How a motion plays within its state. */
export interface Part {
  readonly weight: Fixed;
  readonly backwards: boolean;
  /** Loops. */
  readonly shift: Fixed;
}

/** Visits each clip that has any weight. */
export function spread(
  motion: Motion,
  whole: Part,
  words: Words,
  visit: (clip: Clip, part: Part) => void,
): void {
  if (whole.weight === 0) return;
  if (!("children" in motion)) return visit(motion, whole);
  childWeights(motion, whole.weight, words).forEach((weight, index) => {
    const child = at(motion.children, index);
    const backwards = whole.backwards !== child.backwards;
    const shift = (child.backwards ? one - whole.shift : whole.shift) + child.cycleOffset;
    spread(child.motion, { weight, backwards, shift }, words, visit);
  });
}

function childWeights(blend: Blend, whole: Fixed, words: Words): Fixed[] {
  const direct = () => blend.children.map((child) => Math.max(child.weight(words), 0));
  switch (blend.type) {
    case MotionType.Linear:
      return alongLine(blend, whole, blend.x(words));
    case MotionType.Direct:
      return direct().map((weight) => times(whole, weight));
    case MotionType.NormalisedDirect:
      return inProportion(direct(), whole);
    default:
      return inProportion(planarWeights(blend, blend.x(words), blend.y(words)), whole);
  }
}

function alongLine({ children }: Blend, whole: Fixed, parameter: Fixed): Fixed[] {
  const x = clamp(parameter, at(children, 0).x, at(children, -1).x);
  const index = children.findIndex((child) => child.x >= x);
  const above = at(children, index).x;
  const below = above === x ? 0 : scaled(whole, above - x, above - at(children, index - 1).x);
  return children.map((_, i) => (i === index ? whole - below : i === index - 1 ? below : 0));
}

/** Rounding running totals, rather than each part, keeps the sum exact. */
function inProportion(weights: readonly Fixed[], whole: Fixed): Fixed[] {
  const total = weights.reduce((sum, weight) => sum + weight);
  let through = 0;
  return weights.map((weight) => {
    const given = scaled(whole, through, total);
    through += weight;
    return scaled(whole, through, total) - given;
  });
}
