// Reads the graph of a kind's behaviour, or of one of its animator's layers.
import type { Kind, Place } from "../../api/kinds";
import { type Graph, type GraphState, subtree } from "./graph";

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
  const layer = kind.layers[index];
  if (!layer) return { numbered: [], transitions: [] };
  const groups: GraphState[] = [];
  const groupAt = (id: number | null) => (id === null ? undefined : groups[id]) ?? root;
  for (const { parent, path, name, place } of layer.groups) {
    groups.push(newState(groupAt(parent), { path, name, type: "compound", caption: "", place }));
  }
  // As in a behaviour, a transition from any state of a group is the group's own.
  const numbered = layer.states.map(({ type, group, path, name, motion, place }) => {
    if (type === "any") return groupAt(group);
    const fields = { path, name, caption: motion === name ? "" : motion, place };
    return newState(groupAt(group), { ...fields, type: type === "state" ? "leaf" : type });
  });
  const statesOf = (id: number) => numbered.slice(id, id + 1);
  root.initial.push(...statesOf(layer.initial));
  const transitions = layer.transitions.map(({ source, target, ...rest }) => ({
    ...rest,
    source: (source === null ? undefined : numbered[source]) ?? root,
    targets: statesOf(target),
    draws: false,
  }));
  return { numbered, transitions };
}
