// States and transitions in one form, for a behaviour and for an animator's layer.
import type { Place, State } from "../../api/kinds";
import type { Selection } from "../../selection";

export interface GraphState {
  /** Empty for the machine itself. */
  readonly path: string;
  readonly name: string;
  readonly type: State["type"] | "entry" | "exit";
  /** Its activity or its motion. */
  readonly caption: string;
  readonly parent: GraphState | undefined;
  readonly children: GraphState[];
  readonly initial: GraphState[];
  /** The machine itself has none. */
  readonly place: Place | undefined;
}

export interface GraphTransition {
  readonly id: string;
  readonly source: GraphState;
  readonly targets: readonly GraphState[];
  /** It enters just one of its targets, at random. */
  readonly draws: boolean;
  readonly label: string;
  readonly place: Place;
}

export type Part = GraphState | GraphTransition;

export interface Graph {
  /** Absent for a behaviour. */
  readonly layer: number | undefined;
  readonly root: GraphState;
  /** By path. Parents come before their children. */
  readonly states: ReadonlyMap<string, GraphState>;
  /** By the numbers that the server gives them. */
  readonly numbered: readonly GraphState[];
  readonly transitions: ReadonlyMap<string, GraphTransition>;
}

export function isState(part: Part): part is GraphState {
  return "path" in part;
}

export function subtree(state: GraphState): GraphState[] {
  return [state, ...state.children.flatMap(subtree)];
}

/** From the machine itself down to the state. */
export function lineage(state: GraphState): GraphState[] {
  return state.parent ? [...lineage(state.parent), state] : [state];
}

export function contains(outer: GraphState, inner: GraphState | undefined): boolean {
  return inner !== undefined && (inner === outer || contains(outer, inner.parent));
}

/** The innermost state that is or contains each of them. */
export function commonAncestor(first: GraphState, ...others: GraphState[]): GraphState {
  const holdsAll = others.every((other) => contains(first, other));
  return holdsAll || !first.parent ? first : commonAncestor(first.parent, ...others);
}

export function selectionOf({ layer }: Graph, part: Part): Selection {
  if (isState(part)) {
    const { path } = part;
    return layer === undefined ? { type: "state", path } : { type: "animator-state", layer, path };
  }
  const { id } = part;
  return layer === undefined
    ? { type: "transition", id }
    : { type: "animator-transition", layer, id };
}

export function layerOf(selection: Selection): number | undefined {
  return "layer" in selection ? selection.layer : undefined;
}

export function partOf(graph: Graph, selection: Selection | undefined): Part | undefined {
  if (!selection || layerOf(selection) !== graph.layer) return undefined;
  return "path" in selection
    ? graph.states.get(selection.path)
    : graph.transitions.get(selection.id);
}

/** Tells parts apart, and outlasts a reload. */
export function keyOf(part: Part): string {
  return isState(part) ? `state:${part.path}` : `transition:${part.id}`;
}

export function partByKey(graph: Graph, key: string): Part | undefined {
  const name = key.slice(key.indexOf(":") + 1);
  return key.startsWith("state:") ? graph.states.get(name) : graph.transitions.get(name);
}

/** "Alive/Chase", "Patrol → Chase", or "Idle → Slam or Sweep". */
export function describe(part: Part): string {
  if (isState(part)) return part.parent ? part.path : "Any state";
  const source = part.source.parent ? part.source.name : "Any state";
  return part.targets.length === 0 ? `${source} stays` : `${source} → ${targetNames(part)}`;
}

export function targetNames({ targets, draws }: GraphTransition): string {
  return targets.map(({ name }) => name).join(draws ? " or " : " and ");
}
