// States and transitions in one form, for a behaviour and for an animator's layer.
import type { Kind, Place, State } from "../api/kinds";
import type { Selection } from "../selection";

export interface GraphState {
  /** Empty for the machine itself. */
  readonly path: string;
  readonly name: string;
  readonly type: State["type"];
  /** Its activity or its motion. */
  readonly caption: string;
  readonly parent: GraphState | undefined;
  readonly children: GraphState[];
  readonly initial: GraphState[];
  /** A layer and its groups have none. */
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

export function graphOf(kind: Kind, layer: number | undefined): Graph {
  const root = newState(undefined, { path: "", name: kind.name, type: "compound", caption: "" });
  const { numbered, transitions } =
    layer === undefined ? readBehaviour(kind, root) : readLayer(kind, layer, root);
  const states = new Map(subtree(root).map((state) => [state.path, state]));
  return { layer, root, states, numbered, transitions: new Map(transitions.map((t) => [t.id, t])) };
}

function newState(
  parent: GraphState | undefined,
  fields: Pick<GraphState, "path" | "name" | "type" | "caption"> & { place?: Place },
): GraphState {
  const state = { place: undefined, ...fields, parent, children: [], initial: [] };
  parent?.children.push(state);
  return state;
}

function readBehaviour(kind: Kind, root: GraphState) {
  const numbered: GraphState[] = [];
  for (const { parent, path, name, type, activity, place } of kind.states) {
    const fields = { path, name, type, caption: activity, place };
    numbered.push(
      parent === null ? Object.assign(root, { type }) : newState(numbered[parent], fields),
    );
  }
  const statesOf = (ids: readonly number[]) => ids.flatMap((id) => numbered[id] ?? []);
  for (const [id, { type, initial }] of kind.states.entries()) {
    // A parallel state starts all its regions, unless it names states deeper inside them.
    const isImplied = (state: GraphState) => type === "parallel" && state.parent === numbered[id];
    numbered[id]?.initial.push(...statesOf(initial).filter((state) => !isImplied(state)));
  }
  const transitions = kind.transitions.map((each) => ({
    ...each,
    source: numbered[each.source] ?? root,
    targets: statesOf(each.targets),
  }));
  return { numbered, transitions };
}

function readLayer(kind: Kind, index: number, root: GraphState) {
  const { states = [], transitions = [], initial = 0 } = kind.layers[index] ?? {};
  const groups = new Map([["", root]]);
  const parentOf = (path: string, name: string): GraphState => {
    const above = path.slice(0, Math.max(0, path.length - name.length - 1));
    const known = groups.get(above);
    if (known) return known;
    const last = above.slice(above.lastIndexOf("/") + 1);
    const fields = { path: above, name: last, type: "compound", caption: "" } as const;
    const group = newState(parentOf(above, last), fields);
    groups.set(above, group);
    return group;
  };
  const numbered = states.map(({ path, name, motion, place }) =>
    newState(parentOf(path, name), { path, name, type: "leaf", caption: motion, place }),
  );
  const statesOf = (id: number) => numbered.slice(id, id + 1);
  root.initial.push(...statesOf(initial));
  return {
    numbered,
    transitions: transitions.map(({ source, target, ...rest }) => ({
      ...rest,
      source: source === null ? root : (numbered[source] ?? root),
      targets: statesOf(target),
      draws: false,
    })),
  };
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
