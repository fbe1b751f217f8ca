import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../page/test/server";
import { type Change, type GameEvent, type Sample, Session } from "../src";
import { type Step, transcribe, zoo } from "./transcript";

const callbacks = [
  "onEnter",
  "onState",
  "onAnimator",
  "onChange",
  "onEvent",
  "onClipEvent",
  "onLeave",
  "onGap",
];

/** Where they first differ. Weights may by a 60,000th or two: the arctangents are not the same. */
function difference(ours: unknown, theirs: unknown, path: string): string | undefined {
  if (typeof ours === "object" && typeof theirs === "object" && ours && theirs) {
    const keys = new Set([...Object.keys(ours), ...Object.keys(theirs)]);
    return [...keys]
      .map((key) => difference(Reflect.get(ours, key), Reflect.get(theirs, key), `${path}.${key}`))
      .find(Boolean);
  }
  const tolerance = path.endsWith(".weight") ? 5e-5 : 1e-9;
  const isNear =
    typeof ours === "number" && typeof theirs === "number" && Math.abs(ours - theirs) <= tolerance;
  return isNear || ours === theirs
    ? undefined
    : `${path}: ${JSON.stringify(ours)}, not ${JSON.stringify(theirs)}`;
}

/** Without what only this client gives. */
const comparable = ({ kind, position, yaw, leaves, layers, variables }: Sample) => ({
  kind,
  position,
  yaw,
  leaves,
  variables: Object.fromEntries(variables),
  layers: layers.map((layer) => ({
    ...layer,
    clips: layer.clips.map(({ name, time, weight }) => ({ name, time, weight })),
  })),
});

const plain = (change: Change | GameEvent) =>
  "values" in change ? { ...change, values: Object.fromEntries(change.values) } : change;

function expectSame(steps: readonly Step[]): void {
  const calls: [string, unknown][] = [];
  const session = new Session(
    Object.fromEntries(
      callbacks.map((name) => [name, (change: Change) => calls.push([name, plain(change)])]),
    ),
  );
  for (const { now, received, ...theirs } of steps) {
    for (const message of received) session.receive(Uint8Array.from(message), now);
    session.update(now);
    const samples = session.entities.map((entity) => {
      const sample = session.sample(entity, theirs.time);
      return [entity, sample && comparable(sample)];
    });
    const ours = { time: session.time, calls: calls.splice(0), samples };
    expect(session.closure).toBeUndefined();
    expect(difference(ours, theirs, `at ${theirs.time}`)).toBeUndefined();
  }
}

test.for([["send_interval=1"], ["send_interval=4", "tick_rate=50"]])(
  "every blend, fade and variable is as the C++ client has it, with %s",
  (settings) => {
    const steps = transcribe(zoo, 700, ...settings);
    expectSame(steps);

    const calls = new Set(steps.flatMap((step) => step.calls.map(([name]) => name)));
    expect([...calls].sort()).toEqual([...callbacks].sort());
    const heard = JSON.stringify(steps.flatMap((step) => step.calls));
    expect(heard).toContain("動物園");
    const beasts = steps
      .flatMap((step) => step.samples.map(([, each]) => each))
      .filter(({ kind }) => kind === "beast");
    expect(new Set(beasts.map(({ variables }) => "plan" in variables)).size).toBe(2);
    expect(beasts.some(({ variables }) => "secret" in variables)).toBe(false);
    const played = steps.flatMap((step) => step.samples.map(([, { layers }]) => layers[0]?.path));
    const states = "Line Simple Polar Plane Direct Shared Tricks/Rewind Tricks/Scrub".split(" ");
    expect([...new Set(played)]).toEqual(expect.arrayContaining(states));
  },
);

test("the keep is as the C++ client has it", () => {
  const steps = transcribe(join(root, "examples/keep"), 400);
  expect(steps.at(-1)?.samples.length).toBeGreaterThan(2);
  expectSame(steps);
});
