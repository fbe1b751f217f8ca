// Finds the states and transitions that errors and warnings are about.
import type { Problem } from "../../api/files";
import type { Graph, Part } from "./graph";

/** A problem belongs to the innermost part around it. An included file may be several parts at once. */
export function problemsByPart(graph: Graph, problems: readonly Problem[]): Map<Part, Problem[]> {
  const partsAt = new Map<string, Part[]>();
  for (const part of [...graph.states.values(), ...graph.transitions.values()]) {
    const key = [part.place?.file, part.place?.line, part.place?.column].join();
    partsAt.set(key, [...(partsAt.get(key) ?? []), part]);
  }
  const found = new Map<Part, Problem[]>();
  for (const problem of problems) {
    const around = problem.within.map((start) => partsAt.get([problem.file, ...start].join()));
    for (const part of around.find((parts) => parts !== undefined) ?? [])
      found.set(part, [...(found.get(part) ?? []), problem]);
  }
  return found;
}
