import { expect, test } from "vitest";
import type { GameEvent } from "../src";
import { frameOf, joinVault, keeper, type Records, words } from "./vault";

const [all, team, owner] = [0, 1, 2];
/** 3, and the text "ab". */
const payload = [3n, 0x6261n, ...Array<bigint>(9).fill(0n)];

function changesIn(first: Records, next: Records): string[] {
  const changes: string[] = [];
  const session = joinVault(
    { onChange: ({ name, tick }) => changes.push(`${name} ${tick}`) },
    first,
  );
  session.receive(frameOf(20, next), 0);
  session.advanceTo(20);
  return changes;
}

test("a variable's change is announced once a tick, and neither its first value nor a repeat is", () => {
  const values: Records["values"] = [
    [11, words.gold, 5n, 0],
    [12, words.home, 1n, 0],
    [12, words.home + 2, 1n, 0],
    [13, words.gold, 5n, 2],
    [15, words.gold, 9n, 2],
    [16, words.gold, 9n, 2],
  ];
  expect(changesIn({ values: [[10, words.gold, 5n, 0]] }, { values })).toEqual([
    "home 12",
    "gold 13",
    "gold 16",
  ]);
});

test("a rate of less than a step a tick goes on from what it has carried", () => {
  const quarter = 2 ** 27;
  const session = joinVault({}, { values: [[10, words.gold, 5n, 0, [-quarter, -quarter]]] });
  session.receive(frameOf(20, {}), 0);
  const seen = [12, 13, 17].map((time) => session.sample(keeper, time)?.variables.get("gold"));
  expect(seen).toEqual([5, 4, 3]);
});

test("a clearance reveals and hides variables from its tick", () => {
  const first: Records = { clearances: [[10, team]] };
  const next: Records = {
    clearances: [
      [14, owner],
      [17, all],
    ],
    values: [[12, words.secret, 7n, 1]],
  };
  expect(changesIn(first, next)).toEqual(["secret 14", "plan 17", "secret 17"]);

  const session = joinVault({}, first);
  session.receive(frameOf(20, next), 0);
  const seen = [13.9, 14, 17].map((time) => session.sample(keeper, time)?.variables);
  expect(seen.map((variables) => [...(variables?.keys() ?? [])].join())).toEqual([
    "gold,home,plan",
    "gold,home,plan,secret",
    "gold,home",
  ]);
  expect(seen[1]?.get("secret")).toBe(9);
});

test("an event from out of view fires on its tick, with its own part of the payloads", () => {
  const events: GameEvent[] = [];
  const session = joinVault({ onEvent: (event) => events.push(event) });
  const payloads = [...payload, -1n, ...payload.slice(1)];
  session.receive(
    frameOf(20, {
      events: [
        [99, 12, 0, 0],
        [keeper, 15, 0, 0],
      ],
      payloads,
    }),
    0,
  );
  session.advanceTo(14);
  const values = new Map(Object.entries({ count: 3, what: "ab" }));
  expect(events).toEqual([{ entity: 99, kind: "keeper", tick: 12, name: "found", values }]);
  session.advanceTo(15);
  expect(events[1]?.values.get("count")).toBe(-1);
});

test.for<[string, Records]>([
  ["payload is cut short", { events: [[1, 20, 0, 0]], payloads: payload.slice(1) }],
  ["more payload", { payloads: [0n] }],
  ["no such event", { events: [[1, 20, 1, 0]], payloads: payload }],
  ["no such kind", { events: [[1, 20, 0, 1]], payloads: payload }],
  ["later than its frame", { events: [[1, 21, 0, 0]], payloads: payload }],
  ["no such clearance", { clearances: [[20, 3]] }],
  [
    "out of order",
    {
      clearances: [
        [20, team],
        [19, all],
      ],
    },
  ],
])("a frame is refused: %s", ([problem, records]) => {
  const session = joinVault();
  session.receive(frameOf(20, records), 0);
  expect(session.closure?.reason).toBe("bad_frame");
  expect(session.closure?.message).toContain(problem);
});
