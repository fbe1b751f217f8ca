// Which groups of states are folded into one box.
import { type Graph, type GraphState, lineage } from "./graph";

/** The paths of the folded groups. */
export type Folds = ReadonlySet<string>;

/** A machine starts with as many levels unfolded as show no more states than this. */
const comfortableStates = 30;

export function initialFolds(graph: Graph): Folds {
  let level = graph.root.children;
  for (let shown = level.length; level.length > 0;) {
    const next = level.flatMap(({ children }) => children);
    shown += next.length;
    // One folded box would show nothing at all.
    if (shown > comfortableStates && level.length > 1) break;
    level = next;
  }
  return foldsFrom(level);
}

/** Folds these states, and every group inside them. */
export function foldsFrom(states: readonly GraphState[]): Folds {
  const paths = ({ path, children }: GraphState): string[] =>
    children.length > 0 ? [path, ...children.flatMap(paths)] : [];
  return new Set(states.flatMap(paths));
}

export function toggled(folds: Folds, { path }: GraphState): Folds {
  const next = new Set(folds);
  if (!next.delete(path)) next.add(path);
  return next;
}

/** Unfolds whatever hides these states. It gives the same set if nothing does. */
export function revealing(folds: Folds, states: readonly GraphState[]): Folds {
  const next = new Set(folds);
  for (const state of states) for (const { path } of lineage(state).slice(0, -1)) next.delete(path);
  return next.size === folds.size ? folds : next;
}

/** The state itself, or the folded group that stands for it. */
export function shownAs(folds: Folds, state: GraphState): GraphState {
  return lineage(state).find(({ path }) => folds.has(path)) ?? state;
}
