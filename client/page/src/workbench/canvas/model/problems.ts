// Finds the states and transitions that errors and warnings are about.
import type { Problem } from "../../api/files";
import type { Place } from "../../api/kinds";
import { type Graph, isState, type Part } from "./graph";

/**
 * A problem belongs to the last part that starts before it and is indented less. An included file
 * may be several parts at once.
 */
export function problemsByPart(graph: Graph, problems: readonly Problem[]): Map<Part, Problem[]> {
  const parts = [...graph.states.values(), ...graph.transitions.values()];
  const found = new Map<Part, Problem[]>();
  for (const problem of problems) {
    const before = parts.flatMap((part) => {
      const { place } = part;
      return place && mayHold(part, place, problem) ? [{ part, place }] : [];
    });
    const [last] = before.sort((a, b) => order(b.place, a.place));
    for (const { part, place } of before) {
      if (last && order(place, last.place) === 0) {
        found.set(part, [...(found.get(part) ?? []), problem]);
      }
    }
  }
  return found;
}

function order(a: Place, b: Place): number {
  return a.line - b.line || a.column - b.column;
}

function mayHold(part: Part, place: Place, problem: Place): boolean {
  if (place.file !== problem.file || order(place, problem) > 0) return false;
  // A transition's place is that of its first key, and its other keys line up with that.
  const indent = place.column + (isState(part) ? 1 : 0);
  return place.line === problem.line || indent <= problem.column;
}
