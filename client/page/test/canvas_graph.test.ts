import { expect, test } from "vitest";
import type { EntityDetails, Layer } from "../src/workbench/api/entities";
import type { AnimatorState, Kind } from "../src/workbench/api/kinds";
import { moving, reconnecting } from "../src/workbench/canvas/aims";
import { type Box, diagramOf } from "../src/workbench/canvas/layout/diagram";
import {
  gathered,
  isInView,
  leafToFollow,
  viewportOn,
} from "../src/workbench/canvas/layout/framing";
import { initialFolds, revealing } from "../src/workbench/canvas/model/folding";
import { describe, type Graph, partOf, selectionOf } from "../src/workbench/canvas/model/graph";
import { liveOf } from "../src/workbench/canvas/model/live";
import { marksOf } from "../src/workbench/canvas/model/marks";
import { matchesOf } from "../src/workbench/canvas/model/matches";
import { graphOf } from "../src/workbench/canvas/model/read_graph";
import type { CanvasEditing } from "../src/workbench/editor/canvas_editing";
import { kindOf, randomKind } from "./canvas_machines";

const [stand, run, rest, swing] = [
  "Up/Legs/Stand",
  "Up/Legs/Run",
  "Up/Arms/Rest",
  "Up/Arms/Swing",
] as const;
const knight = kindOf(
  ["Up", "Up/Legs", stand, run, "Up/Arms", rest, swing, "Dead"],
  [
    [stand, run, "when moving"],
    [rest, [swing, "Dead"]],
    ["", "Dead"],
    ["Up", [], "on hurt"],
    [stand, swing],
    [run, swing],
  ],
  { Up: "parallel", Dead: "final" },
);
const graph = graphOf(knight, undefined);

function stateAt(path: string, { states }: Graph = graph) {
  const state = states.get(path);
  if (!state) throw new Error(`there is no state ${path}`);
  return state;
}

function detailsOf(fields: Partial<EntityDetails>): EntityDetails {
  return { active: [], candidates: [], layers: [], ...fields } as EntityDetails;
}

function arrowsOf(folded: string[], of = graph): string[] {
  return diagramOf(of, new Set(folded))
    .arrows.filter(({ transitions }) => transitions.length > 0)
    .map(({ from, to, transitions }) => `${from.id} > ${to.id} × ${transitions.length}`);
}

test("a choice forks, and the machine's own transitions lead from any state", () => {
  expect(arrowsOf([])).toEqual([
    `state:${stand} > state:${run} × 1`,
    `state:${rest} > fork:${rest}#1 × 1`,
    `fork:${rest}#1 > state:${swing} × 1`,
    `fork:${rest}#1 > state:Dead × 1`,
    "any: > state:Dead × 1",
    `state:${stand} > state:${swing} × 1`,
    `state:${run} > state:${swing} × 1`,
  ]);
});

test("arrows attach to a folded group, and share one arrow where they can", () => {
  const arrows = arrowsOf(["Up/Legs"]);
  expect(arrows.filter((arrow) => arrow.includes("Legs"))).toEqual([
    `state:Up/Legs > state:${swing} × 2`,
  ]);
});

test("with nothing folded, every transition is either drawn or listed", () => {
  const rowsIn = ({ rows, children }: Box): Box["rows"] => [...rows, ...children.flatMap(rowsIn)];
  for (let seed = 1; seed <= 50; seed++) {
    const random = graphOf(randomKind(seed, 15, 30), undefined);
    const { root, arrows } = diagramOf(random, new Set());
    const drawn = new Set(arrows.flatMap(({ transitions }) => transitions));
    const shown = [...drawn, ...rowsIn(root)].map(({ id }) => id);
    expect(shown.sort(), `seed ${seed}`).toEqual([...random.transitions.keys()].sort());
  }
});

test("where a long chain keeps going back to its start, the furthest states list that", () => {
  const paths = Array.from({ length: 100 }, (_, i) => `S${i}`);
  const moves = paths.slice(1).flatMap(
    (path, i) =>
      [
        [`S${i}`, path],
        [path, "S0"],
      ] as const,
  );
  const { root } = diagramOf(graphOf(kindOf(paths, moves), undefined), new Set());
  const listed = root.children.flatMap(({ rows }) => rows).map(describe);
  expect(listed).toContain("S99 → S0");
  expect(listed).not.toContain("S20 → S0");
  expect(listed.filter((text) => !text.endsWith("→ S0"))).toEqual([]);
});

test("a large machine starts folded, and finding a state unfolds only the way to it", () => {
  expect(initialFolds(graph)).toEqual(new Set());
  const groups = ["All/A", "All/B"];
  const leaves = groups.flatMap((group) => Array.from({ length: 20 }, (_, i) => `${group}/S${i}`));
  const large = graphOf(kindOf(["All", ...groups, ...leaves], []), undefined);
  expect(initialFolds(large)).toEqual(new Set(groups));
  const found = matchesOf(large, "b s1");
  expect(found.slice(0, 2).map(describe)).toEqual(["All/B/S1", "All/B/S10"]);
  expect(revealing(new Set(groups), [stateAt("All/B/S1", large)])).toEqual(new Set(["All/A"]));
});

test("a group is marked with the active leaves and the breakpoints inside it", () => {
  const active = [0, 1, 2, 4, 5, 6].map((state) => ({ state, since: state === 6 ? 9 : 1 }));
  const marks = marksOf(graph, {
    live: liveOf(graph, detailsOf({ active })),
    lastTaken: [`${stand}#0`, "gone#0"],
    breakpoints: new Set([stateAt(swing)]),
    problems: new Map(),
    selected: undefined,
    aimedAt: undefined,
  });
  expect(marks["state:Up"]).toEqual({
    classes: " is-active holds-breakpoint",
    leaves: "Rest, Run",
  });
  expect(marks["state:Up/Legs"]).toEqual({ classes: " is-active", leaves: "Run" });
  expect(marks[`transition:${stand}#0`]).toEqual({ classes: " is-last" });
  expect(marks[`state:${stand}`]).toBeUndefined();
});

test("a drag cannot put a state inside itself or a plain state, or an arrow's end nowhere", () => {
  const editing = {} as CanvasEditing;
  const dropOn = (path: string) => moving(editing, stateAt("Up/Legs")).resolve(stateAt(path), true);
  expect([run, "Up/Legs", "Up"].map(dropOn)).toEqual([undefined, undefined, undefined]);
  expect([rest, "Dead", ""].map((path) => dropOn(path)?.path)).toEqual(["Up/Arms", "", ""]);
  const [transition] = graph.transitions.values();
  const source = transition && reconnecting(editing, transition, "source");
  expect([true, false].map((isDrag) => source?.resolve(graph.root, isDrag))).toEqual([
    undefined,
    graph.root,
  ]);
});

test("following keeps to one region, and takes in the others while they fit", () => {
  expect(leafToFollow([stateAt(swing), stateAt(run)], stateAt("Up/Legs"))).toBe(stateAt(run));
  const [view, size] = [
    { width: 800, height: 600 },
    { width: 100, height: 40 },
  ];
  const at = (x: number) => ({ x, y: 0, ...size });
  expect(gathered(view, 1, at(0), [at(2000), at(300)])).toEqual({ ...at(0), width: 400 });
});

test("a state in any corner is brought into view, clear of the toolbar and the overview", () => {
  const view = { width: 800, height: 600 };
  const bounds = { x: 0, y: 0, width: 5000, height: 5000 };
  for (const [x, y] of [
    [0, 0],
    [4900, 0],
    [0, 4960],
    [4900, 4960],
  ] as const) {
    const rect = { x, y, width: 100, height: 40 };
    const viewport = viewportOn(view, bounds, rect, 1);
    expect(isInView(view, bounds, viewport, rect)).toBe(true);
    expect(viewport.y + y).toBeGreaterThan(40);
    expect(viewport.y + y + rect.height).toBeLessThan(480);
  }
});

test("an animator's layer is the same sort of graph, with weights and reasons", () => {
  const place = { file: "body.yaml", line: 1, column: 1 };
  const state = (path: string, type: AnimatorState["type"] = "state"): AnimatorState => {
    const name = path.replace(/.*\//, "");
    return { path, name, type, group: name === path ? null : 0, motion: "", place };
  };
  const states = [
    state("Move"),
    state("Fight/Cut"),
    state("Fight/Stab"),
    state("Fight/(any)", "any"),
  ];
  const transitions = [
    { id: "a", source: 0, target: 1, label: "", place },
    { id: "b", source: 3, target: 2, label: "", place },
  ];
  const groups = [{ name: "Fight", path: "Fight", parent: null, place }];
  const layers: Kind["layers"] = [
    { name: "Base", sync: null, initial: 0, groups, states, transitions },
  ];
  const layer = graphOf({ ...knight, layers }, 0);
  expect(arrowsOf([], layer)).toEqual([
    "state:Move > state:Fight/Cut × 1",
    "any:Fight > state:Fight/Stab × 1",
  ]);
  const cut = stateAt("Fight/Cut", layer);
  expect(partOf(layer, selectionOf(layer, cut))).toBe(cut);
  expect(partOf(graph, selectionOf(layer, cut))).toBeUndefined();

  const now: Layer = {
    ...{ name: "Base", weight: 1, fading: "a", clips: [], readings: [], candidates: [] },
    states: [
      { state: 1, weight: 0.25 },
      { state: 0, weight: 0.5 },
      { state: 1, weight: 0.25 },
    ],
    reasons: ["", "", "nothing has led to it", ""],
  };
  const live = liveOf(layer, detailsOf({ layers: [now] }));
  expect([live.leaves, live.weights.get(cut), live.fading]).toEqual([[cut], 0.5, ["a"]]);
  expect(live.reasonFor(stateAt("Fight/Stab", layer))).toBe("nothing has led to it");
});
