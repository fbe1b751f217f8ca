// What an entity is doing now, in the terms of one graph.
import type { Candidate, EntityDetails } from "../../api/entities";
import { type Graph, type GraphState, lineage } from "./graph";

export interface Live {
  /** The active states that have no states inside, the last entered first. */
  readonly leaves: readonly GraphState[];
  /** Those, and the groups around them. */
  readonly active: ReadonlySet<GraphState>;
  /** How much of a layer's pose each state gives, if it is current or fading out. */
  readonly weights: ReadonlyMap<GraphState, number>;
  /** By transition, in the order of trying. */
  readonly candidates: ReadonlyMap<string, Candidate>;
  /** A layer's transition whose cross-fade is running. */
  readonly fading: readonly string[];
  /** Why a layer's state is not showing. */
  reasonFor(state: GraphState): string;
}

export function liveOf(graph: Graph, details?: EntityDetails): Live {
  const { layer: index, numbered } = graph;
  const layer = index === undefined ? undefined : details?.layers[index];
  const machine = index === undefined ? details : undefined;
  const newestFirst = [...(machine?.active ?? [])].sort((a, b) => b.since - a.since);
  const leaves = (layer?.states.slice(0, 1) ?? newestFirst)
    .flatMap(({ state }) => numbered[state] ?? [])
    .filter(({ children }) => children.length === 0);

  const weights = new Map<GraphState, number>();
  for (const { state: id, weight } of layer?.states ?? []) {
    // A state that was entered again may be fading out as well.
    const state = numbered[id];
    if (state) weights.set(state, (weights.get(state) ?? 0) + weight);
  }
  return {
    fading: layer?.fading ? [layer.fading] : [],
    leaves,
    active: new Set(leaves.flatMap(lineage)),
    weights,
    candidates: new Map((layer ?? machine)?.candidates.map((each) => [each.transition, each])),
    reasonFor: (state) => layer?.reasons[numbered.indexOf(state)] ?? "",
  };
}
