// Finds states by their paths or what they do, and transitions by their labels.
import { describe, type Graph, type Part } from "./graph";

/** Those with all the words. A state whose name starts with them comes first, shortest first. */
export function matchesOf(graph: Graph, query: string): Part[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return [];
  const hasAll = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  const rank = ({ name }: { name: string }) =>
    name.toLowerCase().startsWith(words.at(-1) ?? "") ? name.length : Number.MAX_SAFE_INTEGER;
  const states = [...graph.states.values()].filter((s) => hasAll(`${describe(s)} ${s.caption}`));
  const transitions = [...graph.transitions.values()].filter(({ label }) => hasAll(label));
  return [...states.sort((a, b) => rank(a) - rank(b)), ...transitions];
}
