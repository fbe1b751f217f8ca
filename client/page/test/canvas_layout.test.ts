import ELK from "elkjs/lib/elk.bundled.js";
import { expect, test } from "vitest";
import type { Kind } from "../src/workbench/api/kinds";
import { diagramOf, limits } from "../src/workbench/canvas/layout/diagram";
import type { Folds } from "../src/workbench/canvas/model/folding";
import {
  encloses,
  grown,
  type Point,
  type Rect,
  union,
} from "../src/workbench/canvas/layout/geometry";
import { graphOf } from "../src/workbench/canvas/model/read_graph";
import { type Layout, layOut } from "../src/workbench/canvas/layout/layout";
import { boxLineage } from "../src/workbench/canvas/layout/legs";
import { kindOf, randomKind, seeded } from "./canvas_machines";

const elk = new ELK();

function layoutOf(kind: Kind, folds: Folds = new Set()): Promise<Layout> {
  const diagram = diagramOf(graphOf(kind, undefined), folds);
  return layOut(
    diagram,
    (text) => 7 * text.length,
    (graph) => elk.layout(graph),
  );
}

function overlap(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

const dot = (point: Point): Rect => ({ ...point, width: 0, height: 0 });

function isOnBorder(rect: Rect | undefined, point: Point | undefined): boolean {
  if (!rect || !point) return false;
  return encloses(grown(rect, 1), dot(point)) && !encloses(grown(rect, -1), dot(point));
}

function faultsOf({ boxes, arrows }: Layout): string[] {
  const faults: string[] = [];
  const placed = [...boxes.values()];
  for (const [i, outer] of placed.entries()) {
    for (const inner of placed.slice(i + 1)) {
      const isNested = boxLineage(inner.box).includes(outer.box);
      const isRight = isNested
        ? encloses(outer, inner) && !overlap(outer.heading, inner)
        : !overlap(outer, inner);
      if (!isRight) faults.push(`${inner.box.id} is misplaced against ${outer.box.id}`);
    }
  }
  for (const { arrow, points, label } of arrows) {
    const fault = (what: string) => faults.push(`${arrow.from.id} → ${arrow.to.id} ${what}`);
    if (!isOnBorder(boxes.get(arrow.from.id), points[0])) fault("misses its source");
    if (!isOnBorder(boxes.get(arrow.to.id), points.at(-1))) fault("misses its target");
    const segments = points.slice(1).map((end, i) => union(dot(points[i] ?? end), dot(end)));
    if (segments.some(({ width, height }) => Math.min(width, height) > 1)) fault("slants");
    if (label && !segments.some((segment) => overlap(label, segment))) fault("misses its label");
    const around = [arrow.from, arrow.to].flatMap((end) => boxLineage(end).slice(0, -1));
    for (const each of placed) {
      const keptClear = grown(around.includes(each.box) ? each.heading : each, -1);
      if (segments.some((segment) => overlap(keptClear, segment))) fault(`crosses ${each.box.id}`);
      if (label && overlap(keptClear, label)) fault(`has its label on ${each.box.id}`);
    }
    for (const other of arrows) {
      if (label && other.label && other.label !== label && overlap(label, other.label)) {
        fault("has its label on another");
      }
    }
  }
  return faults;
}

test("arrows join their own states, and neither they nor labels cross any other", async () => {
  for (let seed = 1; seed <= Number(process.env.STATECAST_SEEDS ?? 20); seed++) {
    const random = seeded(seed);
    const kind = randomKind(seed, 2 + random(24), random(30));
    const groups = kind.states.filter(({ type, path }) => path && type === "compound");
    const folds = new Set(groups.filter(() => random(4) === 0).map(({ path }) => path));
    expect(faultsOf(await layoutOf(kind, folds)), `seed ${seed}`).toEqual([]);
  }
});

test("a long chain of states is cut into columns", async () => {
  for (let seed = 1; seed <= Number(process.env.STATECAST_SEEDS ?? 2); seed++) {
    const random = seeded(seed);
    const paths = Array.from({ length: 30 + random(30) }, (_, i) => `S${i}`);
    const moves = paths.flatMap((path, i) =>
      [i + 1, Math.abs(i - random(4))].map((to) => [path, `S${to % paths.length}`] as const),
    );
    const layout = await layoutOf(kindOf(paths, moves));
    expect(faultsOf(layout), `seed ${seed}`).toEqual([]);
    expect(layout.bounds.height / layout.bounds.width, `seed ${seed}`).toBeLessThan(2);
  }
});

test("a long chain whose arrows fork back to its start lists the longest of them", async () => {
  const paths = Array.from({ length: 100 }, (_, i) => `S${i}`);
  const moves = paths.map((path, i): [string, string[]] => [path, [`S${(i + 1) % 100}`, "S0"]]);
  const layout = await layoutOf(kindOf(paths, moves));
  expect(faultsOf(layout)).toEqual([]);
  const drawn = new Set(layout.arrows.flatMap(({ arrow }) => arrow.transitions));
  const listed = [...layout.boxes.values()].flatMap(({ box }) => box.rows);
  expect(listed.length).toBeGreaterThan(drawn.size);
  expect(listed.length + drawn.size).toBe(paths.length);
});

test("a fold or an edit in one group moves nothing inside another", async () => {
  const paths = ["A", "A/One", "A/Two", "A/Three", "B", "B/One", "B/Two"];
  const moves = [
    ["A/One", "A/Two"],
    ["A/Two", "A/Three"],
    ["A/Three", "A/One"],
    ["A", "B"],
  ] as const;
  const insideA = ({ boxes }: Layout) =>
    ["A/Two", "A/Three"].map((path) => {
      const [first, other] = [boxes.get("state:A/One"), boxes.get(`state:${path}`)];
      return first && other && [Math.round(other.x - first.x), Math.round(other.y - first.y)];
    });
  const before = insideA(await layoutOf(kindOf(paths, moves)));
  expect(before).not.toContain(undefined);
  expect(insideA(await layoutOf(kindOf(paths, moves), new Set(["B"])))).toEqual(before);
  const edited = kindOf([...paths, "B/New"], [...moves, ["B/One", "B/New"]]);
  expect(insideA(await layoutOf(edited))).toEqual(before);
});

test("the states of a crowded group stand in a grid, and list their transitions", async () => {
  const paths = Array.from({ length: limits.states + 1 }, (_, i) => `Big/S${i}`);
  const moves = paths.map((path) => [path, "Out"] as const);
  const layout = await layoutOf(kindOf(["Big", ...paths, "Out"], [...moves, ["Out", "Big"]]));
  expect(faultsOf(layout)).toEqual([]);
  expect(layout.arrows.flatMap(({ arrow }) => arrow.transitions)).toHaveLength(1);
  expect([...layout.boxes.values()].flatMap(({ box }) => box.rows)).toHaveLength(paths.length);
  expect(layout.bounds.width / layout.bounds.height).toBeCloseTo(1.5, 0);
});
