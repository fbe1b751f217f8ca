import { deepStrictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { root } from "../../page/test/server";
import { Session } from "../src";
import { type Step, stepsOf, transcribe, zoo } from "./transcript";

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

const plain = (data: unknown): unknown =>
  JSON.parse(
    JSON.stringify(data, (key, value: unknown) => {
      // The golden transcript has no sprites, and does not list this field.
      if (key === "mirrored" && value === false) return undefined;
      if (!(value instanceof Map)) return value;
      return ["variables", "values"].includes(key)
        ? Object.fromEntries<unknown>(value)
        : [...value];
    }),
  );

/** Every number must be the same to the last bit, and every message to the last byte. */
function expectSame(steps: readonly Step[], predict: boolean): void {
  const calls: [string, unknown][] = [];
  const session = new Session(
    Object.fromEntries(
      callbacks.map((name) => [name, (news: unknown) => calls.push([name, news])]),
    ),
    { predict, resume: false },
  );
  for (const { now, received, controls, ...theirs } of steps) {
    for (const message of received) session.receive(Uint8Array.from(message), now);
    session.update(now);
    for (const [name, x, z] of controls) {
      session.setButton(name, x > 0);
      session.setAxis(name, x);
      session.setAngle(name, 180 * x);
      session.setStick(name, x, z);
    }
    const sent: number[][] = [];
    for (let message; (message = session.pollMessage(now));) sent.push([...message]);
    const ours = {
      sent,
      time: session.time,
      calls: calls.splice(0),
      samples: session.entities.map((entity) => [entity, session.sample(entity)]),
      player: session.samplePlayer() ?? null,
      hash: session.statistics.predictionHash,
    };
    deepStrictEqual(plain(ours), plain(theirs));
  }
  expect(session.closure).toBeUndefined();
}

test.for([["send_interval=1"], ["send_interval=4", "tick_rate=50"]])(
  "every blend, fade and variable is as the native client has it, with %s",
  (settings) => {
    const steps = transcribe(zoo, 700, "predict", ...settings);
    expectSame(steps, true);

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

test.for(["examples/keep", "examples/dungeon", "tests/support/acrobat"])(
  "the player of %s is predicted as the native client predicts it",
  (game) => {
    const steps = transcribe(join(root, game), 500, "predict");
    expect(new Set(steps.map(({ hash }) => hash)).size).toBeGreaterThan(400);
    expectSame(steps, true);
  },
);

test("a predicted sprite has the frames and facings that the native client gives it", () => {
  const steps = transcribe(join(root, "tests/client/sprites"), 900, "predict");
  expectSame(steps, true);
  const clips = steps.flatMap(({ player }) => player?.layers[0]?.clips ?? []);
  expect(new Set(clips.map(({ frame }) => frame)).size).toBe(7);
  expect(new Set(clips.map(({ mirrored }) => mirrored)).size).toBe(2);
});

// The server and the client are tested against each other, so this holds both to the protocol.
test("the golden transcript means what it always has", () => {
  const golden = gunzipSync(readFileSync(join(root, "tests/protocol/golden/zoo.jsonl.gz")));
  const steps = stepsOf(golden.toString());
  expect(new Set(steps.flatMap((step) => step.calls.map(([name]) => name))).size).toBe(8);
  expectSame(steps, false);
});
