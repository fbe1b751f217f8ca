import { expect, test } from "vitest";
import { causesOf, lastTaken, partsOf, spansOf } from "../src/workbench/account/past";
import type { HistoryEntry } from "../src/workbench/api/history";
import type { State } from "../src/workbench/api/kinds";

const entry = (tick: number, rest: Partial<HistoryEntry>): HistoryEntry => ({
  ...{ tick, first_tick: tick, times: 1, cause: "transition", order: "", event: null },
  ...{ candidates: [], entered: [], changes: [], ...rest },
});
const candidate = (text: string, taken: boolean, ...names: string[]) => ({
  ...{ transition: "#0", text, place: "", taken, verdict: "" },
  readings: names.map((name) => ({ name, value: "" })),
});
const changing = (tick: number, name: string) =>
  entry(tick, { changes: [{ name, from: "", to: "" }] });

test("entering a state ends the stay in its sibling and not in another region", () => {
  const states = [{ path: "Alive", type: "parallel" }] as State[];
  const history = [
    entry(10, { entered: ["Alive/Legs/Stand", "Alive/Arms/Rest"] }),
    entry(20, { entered: ["Alive/Legs/Run"] }),
    entry(25, { entered: ["Alive/Legs/Run"] }),
    entry(30, { entered: ["Dead"] }),
    entry(40, { cause: "removal" }),
  ];
  expect(spansOf({ states }, history)).toEqual([
    { path: "Alive/Legs/Stand", from: 10, until: 20 },
    { path: "Alive/Arms/Rest", from: 10, until: 30 },
    { path: "Alive/Legs/Run", from: 20, until: 25 },
    { path: "Alive/Legs/Run", from: 25, until: 30 },
    { path: "Dead", from: 30, until: 40 },
  ]);
});

test("a change's causes are the last earlier changes to what its own condition read", () => {
  const candidates = [
    candidate("Idle -> Flee, when afraid", false, "afraid"),
    candidate("Idle -> Dead", true, "health", "gear.armour", "gear.shield", "time"),
  ];
  const death = entry(5, { candidates, entered: ["Dead"] });
  const earlier = ["health", "gear", "health", "afraid"].map((name, i) => changing(i + 1, name));
  const causes = causesOf([...earlier, death, changing(6, "health")], death);
  expect(causes.map(({ change, entry }) => [change.name, entry.tick])).toEqual([
    ["health", 3],
    ["gear", 2],
  ]);
});

test("the last transition is not marked once a reload has given its id to another", () => {
  const history = [entry(1, { entered: ["B"], candidates: [candidate("A -> B, on go", true)] })];
  const takenWith = (label: string) => lastTaken(history, { transitions: [{ id: "#0", label }] });
  expect([takenWith("on go"), takenWith("on stop")]).toEqual([["#0"], []]);
});

test("a label keeps its own commas and arrows", () => {
  expect(partsOf({ text: "A -> B or C, when min(a, b) > 1 and say == ' -> '" })).toEqual({
    title: "A → B or C",
    label: "when min(a, b) > 1 and say == ' -> '",
  });
});
