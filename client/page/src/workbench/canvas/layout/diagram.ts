// What to draw for a graph with some groups folded: nested boxes, and the arrows between them.
import { type Folds, shownAs } from "../model/folding";
import { commonAncestor, contains, type Graph, type GraphState } from "../model/graph";
import { type GraphTransition, keyOf, lineage } from "../model/graph";
import { legsOf, spansOf } from "./legs";

export interface Box {
  readonly id: string;
  /**
   * Inside a group, `start` points at its initial states, and `any` is where its transitions to its
   * own states begin. A `fork` splits a transition that has several targets.
   */
  readonly role: "leaf" | "group" | "folded" | "start" | "any" | "fork";
  /** The state that it shows, or else the group that it is in. */
  readonly state: GraphState;
  readonly parent: Box | undefined;
  readonly children: Box[];
  /** The transitions that are listed in it, since they have no arrow. */
  readonly rows: GraphTransition[];
  /** Its states have too many arrows to follow, so they list their transitions. */
  readonly isCrowded: boolean;
  /** A fork's. */
  readonly transition?: GraphTransition;
}

export const isDot = ({ role }: Box) => role === "start" || role === "fork";

export interface Arrow {
  readonly from: Box;
  readonly to: Box;
  /** None leads to an initial state. Several share the arrow of a folded group. */
  readonly transitions: GraphTransition[];
}

export interface Diagram {
  readonly root: Box;
  readonly arrows: readonly Arrow[];
}

/** For one group, to keep its layout to a few seconds. */
export const limits = { states: 400, arrows: 800, ranksPassed: 1500 };

export function diagramOf(graph: Graph, folds: Folds): Diagram {
  const crowded = crowdedGroups(graph, folds);
  const boxes = new Map<string, Box>();
  const arrows = new Map<string, Arrow>();

  const add = (box: Omit<Box, "children" | "rows" | "isCrowded">): Box => {
    const isCrowded = box.role === "group" && crowded.has(box.state);
    const added = { ...box, children: [], rows: [], isCrowded };
    box.parent?.children.push(added);
    boxes.set(box.id, added);
    return added;
  };
  const boxOf = (state: GraphState): Box => {
    const shown = shownAs(folds, state);
    const id = keyOf(shown);
    const groupRole = folds.has(shown.path) ? "folded" : "group";
    const role = shown.children.length === 0 && shown.parent ? "leaf" : groupRole;
    return boxes.get(id) ?? add({ id, role, state: shown, parent: parentBox(shown) });
  };
  const parentBox = ({ parent }: GraphState) => parent && boxOf(parent);
  const inside = (state: GraphState, role: "start" | "any"): Box => {
    const id = `${role}:${state.path}`;
    return boxes.get(id) ?? add({ id, role, state, parent: boxOf(state) });
  };
  const connect = (from: Box, to: Box, transition?: GraphTransition) => {
    const isShared = transition && (from.role === "folded" || to.role === "folded");
    const key = JSON.stringify([from.id, to.id, isShared ? true : transition?.id]);
    const arrow = arrows.get(key) ?? { from, to, transitions: [] };
    if (transition) arrow.transitions.push(transition);
    arrows.set(key, arrow);
  };
  const isRoutable = (ends: GraphState[]) => !groupsCrossed(ends).some((g) => crowded.has(g));

  for (const state of graph.states.values()) boxOf(state);
  for (const state of graph.states.values()) {
    const box = boxOf(state);
    if (box.state !== state || box.role === "folded") continue;
    for (const to of state.initial.map(boxOf)) {
      // A history has no states of its own: its arrow shows where it leads at first.
      if (!isRoutable([state, to.state])) continue;
      connect(box.role === "group" ? inside(state, "start") : box, to);
    }
  }
  for (const transition of graph.transitions.values()) {
    const { source } = transition;
    const box = boxOf(source);
    const targets = [...new Set(transition.targets.map(boxOf))];
    const ends = [box, ...targets].map(({ state }) => state);
    const list = () => (source.parent ? box : inside(source, "any")).rows.push(transition);
    if (targets.every((to) => to === box)) {
      const isOwn = box.state === source && transition.targets.every((to) => to === source);
      if (isOwn) list();
    } else if (!isRoutable(ends)) {
      if (box.state === source) list();
    } else {
      const isInward = box.role === "group" && ends.every((end) => contains(source, end));
      let from = isInward ? inside(source, "any") : box;
      if (targets.length > 1) {
        const state = from.parent?.state ?? graph.root;
        const id = `fork:${transition.id}`;
        const fork = add({ id, role: "fork", state, parent: from.parent, transition });
        connect(from, fork, transition);
        from = fork;
      }
      for (const to of targets) connect(from, to, transition);
    }
  }
  return { root: boxOf(graph.root), arrows: listLongest([...arrows.values()]) };
}

/** Lists the arrows that are too long in their sources, and gives the rest. A fork goes as a whole. */
function listLongest(arrows: readonly Arrow[]): Arrow[] {
  const long = tooLong(arrows);
  const ends = [...long].flatMap(({ from, to }) => [from, to]);
  const forks = new Set(ends.filter(({ role }) => role === "fork"));
  for (const fork of forks) fork.parent?.children.splice(fork.parent.children.indexOf(fork), 1);
  const kept: Arrow[] = [];
  for (const arrow of arrows.filter(({ from }) => !forks.has(from))) {
    if (long.has(arrow) || forks.has(arrow.to)) arrow.from.rows.push(...arrow.transitions);
    else kept.push(arrow);
  }
  return kept;
}

/** The groups in which an arrow between these states takes up room. */
function groupsCrossed([first, ...others]: readonly GraphState[]): GraphState[] {
  if (!first) return [];
  const top = commonAncestor(first, ...others);
  const groups = [first, ...others].flatMap((end) => lineage(end).slice(0, -1));
  return [...new Set(groups)].filter((group) => contains(top, group));
}

function crowdedGroups(graph: Graph, folds: Folds): Set<GraphState> {
  const counts = new Map<GraphState, number>();
  const shared = new Set<string>();
  for (const { source, targets } of graph.transitions.values()) {
    for (const target of targets) {
      const ends = [source, target].map((end) => shownAs(folds, end));
      const paths = ends.map(({ path }) => path);
      const key = JSON.stringify(paths);
      if (shared.has(key)) continue;
      if (paths.some((path) => folds.has(path))) shared.add(key);
      for (const group of groupsCrossed(ends)) counts.set(group, (counts.get(group) ?? 0) + 1);
    }
  }
  const isCrowded = (state: GraphState) =>
    state.children.length > limits.states || (counts.get(state) ?? 0) > limits.arrows;
  return new Set([...graph.states.values()].filter(isCrowded));
}

/** The longest arrows of each group that has too much of them to lay out, or to follow. */
function tooLong(arrows: readonly Arrow[]): Set<Arrow> {
  const found = new Set<Arrow>();
  for (const legs of legsOf(arrows).values()) {
    const spans = [...spansOf(legs)].sort(([, a], [, b]) => a - b);
    let total = 0;
    for (const [{ arrow }, span] of spans) {
      total += span;
      if (total > limits.ranksPassed && arrow.transitions.length > 0) found.add(arrow);
    }
  }
  return found;
}
