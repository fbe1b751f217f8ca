import { expect, test } from "vitest";
import type { Callbacks, Session } from "../src";
import { ControlType, Reason } from "./wire";
import { drain, frameOf, joinVault, keeper, type Records, words } from "./vault";

const { Angle, Axis, Button, Point, Stick } = ControlType;
const first = { epoch: 7, manifest: { edition: 1n, resumeKey: "key" } };
const reload = { manifest: { edition: 2n, resumeKey: "key" } };

/** The first frame of another epoch. */
const opening = (tick: number, epoch: number, records: Records = {}) =>
  frameOf(tick, { epoch, gapFrom: 1, enters: [keeper], ...records });

/** On tick 10 of epoch 7, with nothing heard yet. */
function listen(records: Records = {}): { session: Session; calls: string[] } {
  const calls: string[] = [];
  const callbacks: Callbacks = {
    onEnter: ({ entity, tick }) => calls.push(`${tick}: enter ${entity}`),
    onChange: ({ name, tick }) => calls.push(`${tick}: ${name}`),
    onLeave: ({ entity, kind, tick }) => calls.push(`${tick}: leave ${kind} ${entity}`),
    onGap: ({ from, tick, restarted, reloaded }) => {
      const what = reloaded ? "reload" : restarted ? "restart" : "gap";
      calls.push(`${tick}: ${what} from ${from} at ${session.time}`);
    },
    onClose: ({ reason }) => calls.push(reason),
  };
  const session = joinVault(callbacks, { ...first, ...records });
  session.advanceTo(10);
  calls.length = 0;
  return { session, calls };
}

test("an update plays out the old epoch, and starts the new one on its first tick", () => {
  const { session, calls } = listen({ enters: [10, keeper, 9] });
  const { game } = session;
  session.receive(frameOf(20, { values: [[18, words.gold, 5n, 0]] }), 0);
  session.receive(opening(4, 8, { enters: [keeper, 3] }), 0);
  session.receive(frameOf(6, { values: [[5, words.gold, 1n, 0]] }), 0);
  expect([calls, session.completeTick, session.entities]).toEqual([[], 20, [1, 9, 10]]);

  session.advanceTo(100);
  expect(calls.splice(0)).toEqual([
    "18: gold",
    "21: leave keeper 1",
    "21: leave keeper 9",
    "21: leave keeper 10",
    "4: restart from 21 at 4",
    "4: enter 1",
    "4: enter 3",
  ]);
  expect([session.time, session.completeTick, session.entities]).toEqual([4, 6, [1, 3]]);
  expect(session.game).toBe(game);
  session.advanceTo(18);
  expect([calls, session.sample(keeper)?.variables.get("gold")]).toEqual([["5: gold"], 1]);
});

test("only a manifest of another edition is a reload", () => {
  const { session, calls } = listen();
  const games = [{ manifest: first.manifest }, reload, reload, {}].map((records, i) => {
    const before = session.game;
    session.receive(opening(20 + i, 8 + i, records), 0);
    expect(session.game).toBe(before);
    session.advanceTo(0);
    return session.game !== before;
  });
  expect(games).toEqual([false, true, false, false]);
  expect(calls.filter((call) => call.includes("reload"))).toEqual(["21: reload from 21 at 21"]);
});

test("an epoch that is replaced before an update is never seen, but its game is kept", () => {
  const { session, calls } = listen();
  session.receive(opening(50, 8, { ...reload, enters: [5] }), 0);
  session.receive(opening(30, 9), 0);
  session.update(0);
  expect(calls).toEqual(["11: leave keeper 1", "30: reload from 11 at 30", "30: enter 1"]);

  session.receive(opening(5, 10, { manifest: first.manifest }), 0);
  session.receive(opening(40, 11, reload), 0);
  session.update(0);
  expect(calls.at(-2)).toBe("40: restart from 31 at 40");
});

test("a gap that names the same epoch is an ordinary one", () => {
  const { session, calls } = listen();
  session.receive(opening(30, 7), 0);
  session.advanceTo(31);
  expect(calls).toEqual(["30: leave keeper 1", "30: gap from 11 at 31", "30: enter 1"]);
});

test("a goodbye plays the new epoch to its end too", () => {
  const { session, calls } = listen();
  session.receive(opening(4, 8), 0);
  session.receive(frameOf(6, { values: [[6, words.gold, 1n, 0]] }), 0);
  session.receive(frameOf(0, { goodbye: Reason.Shutdown }), 0);
  session.advanceTo(0);
  expect(calls.slice(-3)).toEqual(["4: enter 1", "6: gold", "shutdown"]);
});

test.for<[string, Records]>([
  ["must start with a gap", { epoch: 8 }],
  ["only if it starts an epoch", { ...reload, gapFrom: 11 }],
  ["only if it starts an epoch", { ...first, gapFrom: 11 }],
  ["another player", { epoch: 8, gapFrom: 11, manifest: { edition: 2n, player: 2 } }],
])("a frame is refused: %s (%#)", ([problem, records]) => {
  const { session, calls } = listen();
  session.receive(frameOf(20, records), 0);
  session.advanceTo(0);
  expect(calls).toEqual(["bad_frame"]);
  expect(session.closure?.message).toContain(problem);
});

test("controls carry over by name and type, and go again with the new epoch's id", () => {
  const controls = [
    ["run", Button, 0],
    ["jump", Button, 1],
    ["move", Stick, 0],
    ["lean", Axis, 2],
    ["aim", Angle, 0],
    ["cursor", Point, 1],
  ] as const;
  const renumbered = [
    ["jump", Button, 0],
    ["lean", Button, 1],
    ["run", Button, 2],
    ["move", Stick, 1],
    ["cursor", Point, 0],
  ] as const;
  const session = joinVault({}, { epoch: 7, manifest: { controls } });
  const sent = (now: number) =>
    drain(session, now).map((message) => {
      const input = message.input();
      const lists = [input?.axesArray(), input?.numbersArray()].map((list) => [...(list ?? [])]);
      return [input?.epoch(), input?.sequence(), input?.held(), input?.pressed(), ...lists];
    });
  session.setButton("run", true);
  session.setStick("move", 1, -1);
  session.setAxis("lean", 0.5);
  session.setAngle("aim", 90);
  session.setPoint("cursor", { x: 1, y: 2, z: 3 });
  session.receive(opening(20, 8, { manifest: { edition: 2n, controls: renumbered } }), 0);
  expect(sent(0)).toEqual([[7, 1, 1, 1, [10_000, -10_000, 5000], [90_000, 1000, 2000, 3000]]]);
  session.update(0);
  expect(sent(0)).toEqual([[8, 2, 4, 0, [0, 10_000, -10_000], [1000, 2000, 3000]]]);
});

test("a resuming Hello has the newest edition, and the connection may open another epoch", () => {
  const { session, calls } = listen();
  session.receive(opening(20, 8, reload), 0);
  session.lose({ reason: "connection_lost", message: "" }, 0);
  session.connect("ticket");
  expect(drain(session).map((each) => each.hello()?.edition())).toEqual([2n]);
  session.receive(opening(15, 9, reload), 1);
  session.update(1);
  expect([calls[1], session.isReconnecting]).toEqual(["15: reload from 11 at 15", false]);
});

test("the timeline keeps a replay's speed, and trails further when that is above 1", () => {
  const session = joinVault({}, { epoch: 7, manifest: { replay: true, player: 0 } });
  expect([session.game?.isReplay, session.samplePlayer()]).toEqual([true, undefined]);
  let [tick, now] = [10, 0];
  for (const speed of [1, 8, 0.25, 16, 1]) {
    const times = Array.from({ length: 200 }, () => {
      session.receive(frameOf(++tick, { speed }), (now += 1 / (30 * speed)));
      session.update(now);
      return session.time;
    });
    expect(times).toEqual([...times].sort((a, b) => a - b));
    expect(session.speed).toBe(speed);
    expect(tick - session.time).toBeCloseTo(3 * Math.max(speed, 1));
  }
  session.receive(frameOf(++tick, { speed: 4 }), now);
  session.update(now + 2);
  expect(session.time).toBe(tick + 4 * 9);

  const taken = [0, 99, NaN].map((speed) => {
    session.receive(frameOf(++tick, { speed }), now + 2);
    return session.speed;
  });
  expect(taken).toEqual([0.1, 16, 1]);
});

test("a late frame of a fast replay does not hold up a slow one", () => {
  const session = joinVault({}, { manifest: { replay: true, player: 0 } });
  session.receive(frameOf(11, { speed: 16 }), 0);
  session.receive(frameOf(12, { speed: 16 }), 0.1);
  expect(session.statistics.interpolationDelay).toBeGreaterThan(90);
  session.receive(frameOf(13, { speed: 0.25 }), 0.1);
  expect(session.statistics.interpolationDelay).toBe(3);
});
