// Machines for the canvas's tests, as the server would describe them.
import type { Kind, State, Transition } from "../src/workbench/api/kinds";

type Move = readonly [source: string, targets: string | string[], label?: string];

const place = { file: "test.yaml", line: 1, column: 1 };

/** A group starts in its first state. */
export function kindOf(
  paths: readonly string[],
  moves: readonly Move[],
  types: Record<string, State["type"]> = {},
): Kind {
  const all = ["", ...paths];
  const ids = new Map(all.map((path, id) => [path, id]));
  const idOf = (path: string) => ids.get(path) ?? -1;
  const parents = all.map((path) => (path ? idOf(path.replace(/\/?[^/]*$/, "")) : null));
  const states = all.map((path, id): State => {
    const first = parents.indexOf(id);
    const type = types[path] ?? (first < 0 ? "leaf" : "compound");
    return {
      name: path.replace(/.*\//, ""),
      path,
      type,
      parent: parents[id] ?? null,
      initial: type === "compound" ? [first] : [],
      activity: "",
      place,
    };
  });
  const transitions = moves.map(([source, targets, label = "when ready"], i): Transition => {
    return {
      id: `${source}#${i}`,
      source: idOf(source),
      targets: [targets].flat().map(idOf),
      draws: Array.isArray(targets) && targets.length > 1,
      label,
      place,
    };
  });
  const body = { shape: "box", size: [1, 1, 1], solid: false } as const;
  return { name: "test", file: "test.yaml", states, transitions, layers: [], view_cones: [], body };
}

/** Gives whole numbers below its argument. */
export function seeded(seed: number): (below: number) => number {
  let state = Math.imul(seed, 0x9e3779b1);
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

/** Transitions of every sort, between any states at all. */
export function randomKind(seed: number, stateCount: number, transitionCount: number): Kind {
  const random = seeded(seed);
  const paths: string[] = [];
  const anyPath = () => paths[random(paths.length)] ?? "";
  for (let i = 0; i < stateCount; i++) {
    const parent = random(3) === 0 ? "" : anyPath();
    paths.push(`${parent && `${parent}/`}${"State".repeat(1 + random(3))}${i}`);
  }
  const moves = Array.from({ length: transitionCount }, (): Move => {
    const targets = Array.from({ length: [0, 2, 3][random(12)] ?? 1 }, anyPath);
    return [random(8) === 0 ? "" : anyPath(), targets, "health < 3 ".repeat(random(6))];
  });
  return kindOf(paths, moves);
}
