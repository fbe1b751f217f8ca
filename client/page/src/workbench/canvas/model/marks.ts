// How states and transitions are marked: as active, as the last taken, with a breakpoint, and so on.
import type { Problem } from "../../api/files";
import type { Breakpoint } from "../../api/room";
import { type Graph, isState, keyOf, lineage, type Part } from "./graph";
import type { Live } from "./live";

/** Plain data, so that one that has not changed can be told by its JSON. */
export interface Mark {
  /** For the style sheets. One that starts with `holds-` is about something inside the state. */
  classes: string;
  /** The active leaves inside a group. */
  leaves?: string;
  weight?: number;
}

/** By `keyOf`. */
export type Marks = Readonly<Record<string, Mark>>;

export interface MarkSources {
  readonly live: Live;
  readonly lastTaken: readonly string[];
  readonly breakpoints: ReadonlySet<Part>;
  readonly problems: ReadonlyMap<Part, readonly Problem[]>;
  readonly selected: Part | undefined;
  /** The state that a drag or a command would end on. */
  readonly aimedAt: Part | undefined;
}

export function marksOf(graph: Graph, sources: MarkSources): Marks {
  const { live, lastTaken, breakpoints, problems, selected, aimedAt } = sources;
  const marks: Record<string, Mark> = {};
  const markOf = (part: Part) => (marks[keyOf(part)] ??= { classes: "" });
  const add = (part: Part | undefined, name: string) => {
    if (part && !hasClass(markOf(part), name)) markOf(part).classes += ` ${name}`;
  };
  const addAndShowOutside = (part: Part, name: string) => {
    add(part, `has-${name}`);
    const groups = isState(part) ? lineage(part).slice(0, -1) : lineage(part.source);
    for (const group of groups) add(group, `holds-${name}`);
  };

  for (const state of live.active) add(state, "is-active");
  for (const leaf of live.leaves) {
    for (const mark of lineage(leaf).slice(0, -1).map(markOf)) {
      mark.leaves = mark.leaves === undefined ? leaf.name : `${mark.leaves}, ${leaf.name}`;
    }
  }
  for (const [state, weight] of live.weights) markOf(state).weight = Math.round(100 * weight) / 100;
  for (const id of live.candidates.keys()) add(graph.transitions.get(id), "is-candidate");
  for (const id of lastTaken) add(graph.transitions.get(id), "is-last");
  for (const part of breakpoints) addAndShowOutside(part, "breakpoint");
  for (const [part, list] of problems) {
    for (const { severity } of list) addAndShowOutside(part, severity);
  }
  add(selected, "is-selected");
  add(aimedAt, "is-aimed-at");
  return marks;
}

export function hasClass(mark: Mark | undefined, name: string): boolean {
  return mark?.classes.split(" ").includes(name) ?? false;
}

export function partsWithBreakpoints(graph: Graph, breakpoints: readonly Breakpoint[]): Set<Part> {
  const partOf = ({ on, what }: Breakpoint) => {
    if (on === "state") return graph.states.get(what);
    return on === "transition" ? graph.transitions.get(what) : undefined;
  };
  return new Set(graph.layer === undefined ? breakpoints.flatMap((b) => partOf(b) ?? []) : []);
}
