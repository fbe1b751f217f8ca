// The words in boxes and on arrows, and the room that they need. The style sheets agree.
import { type GraphState, type GraphTransition, targetNames } from "../model/graph";
import type { Arrow, Box } from "./diagram";
import type { Size } from "./geometry";

/** In the page's own family. */
export const fonts = { name: "600 14px", label: "12px" };
/** Gives a text's width in pixels. */
export type Measure = (text: string, font: keyof typeof fonts) => number;

export const heights = { title: 32, caption: 14, folded: 24, row: 20, line: 15 };
/** A box lists no more transitions than this. */
export const mostRows = 40;
/** One more row counts the rest. */
export const rowsShown = ({ rows }: Box) => Math.min(rows.length, mostRows + 1);
const widest = { box: 280, label: 150 };
const mostLines = 3;

export interface Label extends Size {
  readonly lines: readonly string[];
}

export function titleOf({ role, state }: Box): string {
  if (role !== "any") return state.name;
  return state.parent ? "any" : "Any state";
}

export function rowText(transition: GraphTransition): string {
  const { source, targets, label } = transition;
  if (targets.length === 0) return `•  ${label || "always"}`;
  const restarts = targets.every((target) => target === source);
  return `${restarts ? "↻" : `→ ${targetNames(transition)}`}  ${label}`.trimEnd();
}

/** A group's size is only that of its heading. */
export function sizeOf(box: Box, measure: Measure): Size {
  const { role, state, rows } = box;
  if (role === "start") return { width: 12, height: 12 };
  if (role === "fork") return { width: 22, height: 22 };
  const hasIcon = role === "group" || role === "folded" || state.type.endsWith("history");
  const caption = role === "any" ? "" : state.caption;
  const width = Math.max(
    role === "any" ? 0 : role === "folded" ? 110 : 56,
    measure(titleOf(box), "name") + (hasIcon ? 24 : 0) + (state.type === "parallel" ? 60 : 0),
    measure(caption, "label") + (hasIcon ? 18 : 0),
    role === "folded" ? widestLeaves(state, measure) + 20 : 0,
    ...rows.slice(0, mostRows).map((row) => measure(rowText(row), "label") + 4),
  );
  const listed = rowsShown(box);
  const height =
    heights.title +
    (caption ? heights.caption : 0) +
    (role === "folded" ? heights.folded : 0) +
    (listed > 0 ? listed * heights.row + 6 : 0);
  return { width: Math.ceil(Math.min(width + 26, widest.box)), height };
}

/** Room for the names of whichever leaves are active, so that the box need never change size. */
function widestLeaves({ name, type, children }: GraphState, measure: Measure): number {
  if (children.length === 0) return measure(name, "name");
  const widths = children.map((child) => widestLeaves(child, measure));
  return widths.reduce((a, b) => (type === "parallel" ? a + b + 10 : Math.max(a, b)));
}

export function labelOf({ from, transitions }: Arrow, measure: Measure): Label | undefined {
  const [first] = transitions;
  if (!first || from.role === "fork") return undefined;
  const text = transitions.length > 1 ? `${transitions.length} transitions` : first.label;
  const lines = wrap(text.replace(/^when /, "") || "always", (line) => measure(line, "label"));
  const width = Math.min(Math.max(...lines.map((line) => measure(line, "label"))), widest.label);
  return { lines, width: Math.ceil(width) + 14, height: lines.length * heights.line + 6 };
}

/** Between clauses where it can. The last line takes all that is left, and is cut short on screen. */
function wrap(text: string, widthOf: (line: string) => number): string[] {
  const lines: string[] = [];
  let line = "";
  const pieces = text
    .replace(/\s+/g, " ")
    .split(/(?<=,) | (?=(?:and|or) )/)
    .flatMap((clause) => (widthOf(clause) > widest.label ? clause.split(" ") : clause));
  for (const piece of pieces) {
    const longer = line ? `${line} ${piece}` : piece;
    const breaks = line && lines.length < mostLines - 1 && widthOf(longer) > widest.label;
    if (breaks) lines.push(line);
    line = breaks ? piece : longer;
  }
  return [...lines, line];
}
