// Finds the states and transitions that errors and warnings are about.
import type { Problem } from "../../api/files";
import type { Graph, Part } from "./graph";

/** A problem belongs to the innermost part around it. An included file may be several parts at once. */
export function problemsByPart(graph: Graph, problems: readonly Problem[]): Map<Part, Problem[]> {
  const parts = [...graph.states.values(), ...graph.transitions.values()];
  const found = new Map<Part, Problem[]>();
  for (const problem of problems) {
    const partsAt = ([line, column]: Problem["within"][number]) =>
      parts.filter(
        ({ place }) =>
          place?.file === problem.file && place.line === line && place.column === column,
      );
    const around = problem.within.map(partsAt).filter(({ length }) => length > 0);
    for (const part of around.at(-1) ?? []) found.set(part, [...(found.get(part) ?? []), problem]);
  }
  return found;
}
