// Cuts each arrow into legs, one for each group that it passes through, all pointing downwards.
import type { Arrow, Box } from "./diagram";

export interface Leg {
  readonly arrow: Arrow;
  /** Its place among the arrow's legs, from the source. */
  readonly index: number;
  /** Boxes of the group. An end with none is on the group's own border. */
  readonly upper: Box | undefined;
  readonly lower: Box | undefined;
  /** The arrow runs from `lower` to `upper`. */
  readonly isUpward: boolean;
}

/** The legs in each group. */
export function legsOf(arrows: readonly Arrow[]): Map<Box, Leg[]> {
  const paths = arrows.map((arrow) => {
    const [above, below] = [boxLineage(arrow.from), boxLineage(arrow.to)];
    const shared = above.filter((box, depth) => box === below[depth]).length;
    return { arrow, out: above.slice(shared), into: below.slice(shared) };
  });
  const successors = new Map<Box, Box[]>();
  for (const { out, into } of paths) if (out[0] && into[0]) append(successors, out[0], into[0]);
  const ranks = new Map<Box, number>();
  const rankOf = (box: Box) => {
    if (!ranks.has(box)) for (const each of inOrder(box, successors)) ranks.set(each, ranks.size);
    return ranks.get(box) ?? 0;
  };

  const legs = new Map<Box, Leg[]>();
  for (const { arrow, out, into } of paths) {
    const isUpward = !!out[0] && !!into[0] && rankOf(into[0]) < rankOf(out[0]);
    const steps = [
      ...out
        .slice(1)
        .map((box) => [box, undefined] as const)
        .reverse(),
      [out[0], into[0]] as const,
      ...into.slice(1).map((box) => [undefined, box] as const),
    ];
    for (const [index, [from, to]] of steps.entries()) {
      const [upper, lower] = isUpward ? [to, from] : [from, to];
      const group = (from ?? to)?.parent;
      if (group) append(legs, group, { arrow, index, upper, lower, isUpward });
    }
  }
  return legs;
}

/** A box and its siblings, breadth first from the initial state, so that a machine reads downwards. */
function inOrder({ parent }: Box, successors: ReadonlyMap<Box, readonly Box[]>): Set<Box> {
  const siblings = parent?.children ?? [];
  const withRole = (role: Box["role"]) => siblings.filter((box) => box.role === role);
  const order = new Set(withRole("any"));
  const entries = siblings.filter(({ state }) => state.type === "entry");
  for (const first of [...withRole("start"), ...entries, ...siblings]) {
    if (order.has(first)) continue;
    const reached = new Set([first]);
    for (const box of reached) {
      order.add(box);
      for (const next of successors.get(box) ?? []) if (!order.has(next)) reached.add(next);
    }
  }
  return order;
}

/** How many ranks of boxes each of a group's legs passes, if each box is as high as it can be. */
export function spansOf(legs: readonly Leg[]): Map<Leg, number> {
  const above = new Map<Box, Box[]>();
  for (const { upper, lower } of legs) if (upper && lower) append(above, lower, upper);
  const ranks = new Map<Box, number>();
  const rankOf = (box: Box): number => {
    const rank = ranks.get(box) ?? 1 + Math.max(0, ...(above.get(box) ?? []).map(rankOf));
    ranks.set(box, rank);
    return rank;
  };
  const bottom = 1 + Math.max(1, ...[...above.keys()].map(rankOf));
  const spanOf = ({ upper, lower }: Leg) =>
    (lower ? rankOf(lower) : bottom) - (upper ? rankOf(upper) : 0) - 1;
  return new Map(legs.map((leg) => [leg, spanOf(leg)]));
}

/** From the outermost box down to this one. */
export function boxLineage(box: Box): Box[] {
  return box.parent ? [...boxLineage(box.parent), box] : [box];
}

function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key) ?? [];
  list.push(value);
  lists.set(key, list);
}
