import { expect, test } from "vitest";
import type { State } from "../src/inspector/api";
import { layOut, type Rectangle, type Point2 } from "../src/inspector/layout";
import { Machine } from "../src/inspector/machine";
import { spansOf } from "../src/inspector/timeline";

const states: [string, State["type"], number | null, number[]][] = [
  ["", "compound", null, [1]],
  ["Alive", "parallel", 0, []],
  ["Legs", "compound", 1, [3]],
  ["Stand", "leaf", 2, []],
  ["Run", "leaf", 2, []],
  ["Arms", "compound", 1, [6]],
  ["Rest", "leaf", 5, []],
  ["Swing", "leaf", 5, []],
  ["Dead", "final", 0, []],
];
/** Between siblings, from any state, out of and into a group, to an ancestor, and across regions. */
const moves = [
  [3, 4],
  [4, 3],
  [6, 7],
  [0, 8],
  [7, 8],
  [8, 4],
  [7, 5],
  [4, 7],
] as const;

const machine = new Machine({
  name: "knight",
  states: states.map(([name, type, parent, initial]) => ({
    name,
    path: name,
    type,
    parent,
    initial,
  })),
  transitions: moves.map(([source, target], i) => ({
    id: `${i}`,
    source,
    targets: [target],
    draws: false,
    label: "when something is so",
    place: "",
  })),
  view_cones: [],
  body: { shape: "cylinder", size: [0.8, 1.8, 0.8], solid: false },
});

function holds(box: Rectangle, { x, y }: Point2): boolean {
  const slack = 1e-6;
  return (
    Math.abs(2 * (x - box.x) - box.width) <= box.width + slack &&
    Math.abs(2 * (y - box.y) - box.height) <= box.height + slack
  );
}

function overlap(a: Rectangle, b: Rectangle): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

test("a state's box lies within its ancestors' and meets no other", () => {
  const boxes = layOut(machine).boxes.filter(({ role }) => role === "state");
  expect(boxes).toHaveLength(states.length);
  for (const outer of boxes) {
    for (const inner of boxes.filter(({ state }) => state > outer.state)) {
      const corner = { x: inner.x + inner.width, y: inner.y + inner.height };
      const nested = machine.lineage(inner.state).includes(outer.state);
      expect(holds(outer, inner) && holds(outer, corner)).toBe(nested);
      expect(overlap(outer, inner)).toBe(nested);
    }
  }
});

test("each arrow runs from its source's box to its target's", () => {
  const { boxes, arrows } = layOut(machine);
  const statesAt = (spot: Point2 | undefined) =>
    boxes.filter((box) => spot && holds(box, spot)).map(({ state }) => state);
  for (const [i, [source, target]] of moves.entries()) {
    const points = arrows.find(({ transition }) => transition === `${i}`)?.points;
    expect([statesAt(points?.[0]).at(-1), statesAt(points?.at(-1)).at(-1)]).toEqual([
      source,
      target,
    ]);
  }
});

test("the layout says when it has left the arrows out", () => {
  const repeated = (length: number) =>
    Array.from({ length }, (_, i) => ({
      ...machine.transition("0"),
      id: `${i}`,
      targets: [4, 7, 8],
    }));
  const crowded = layOut(new Machine({ ...machine.kind, transitions: repeated(101) }));
  expect(crowded).toMatchObject({ arrows: [], tooManyArrows: true });
  expect(layOut(machine).tooManyArrows).toBe(false);
});

test("a drawn target is told by the states that were entered, even if it is a history", () => {
  const past: State = { name: "Past", path: "Past", type: "history", parent: 2, initial: [] };
  const chooser = new Machine({
    ...machine.kind,
    states: [...machine.kind.states, past],
    transitions: [{ ...machine.transition("5"), targets: [7, 9], draws: true }],
  });
  const candidates = [{ transition: "5", taken: true, verdict: "", readings: [] }];
  const titles = (entered: number[]) =>
    chooser.taken({ candidates, entered }).map((each) => chooser.describe(each));
  expect(chooser.describe(chooser.transition("5"))).toBe("Dead → Swing or Past");
  expect(titles([1, 2, 3, 5, 7])).toEqual(["Dead → Swing"]);
  expect(titles([1, 2, 4, 5, 6])).toEqual(["Dead → Past"]);
});

test("entering a state ends the stay in its sibling and not in another region", () => {
  const entry = (tick: number, entered: number[]) => ({
    tick,
    entered,
    order: "",
    event: "",
    times: 1,
    first_tick: tick,
    candidates: [],
  });
  const history = [entry(10, [1, 2, 3, 5, 6]), entry(20, [4]), entry(30, [8])];
  expect(spansOf(machine, { history, active: [{ state: 8, since: 30 }], tick: 40 })).toEqual([
    { state: 3, from: 10, until: 20 },
    { state: 6, from: 10, until: 30 },
    { state: 4, from: 20, until: 30 },
    { state: 8, from: 30, until: 40 },
  ]);
});
