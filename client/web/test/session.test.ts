import { join } from "node:path";
import { Builder, ByteBuffer } from "flatbuffers";
import { beforeAll, expect, test } from "vitest";
import { root } from "../../page/test/server";
import { type Closure, type SessionOptions, Session } from "../src";
import { at } from "./at";
import * as wire from "./wire";
import { transcribe, zoo } from "./transcript";

let frames: Uint8Array[] = [];
beforeAll(() => {
  frames = transcribe(zoo, 70, "predict").flatMap((step) =>
    step.received.map((bytes) => Uint8Array.from(bytes)),
  );
});

function joined(options: SessionOptions = {}): Session {
  const session = new Session({}, options);
  session.pollMessage(0);
  session.receive(at(frames, 0), 0);
  return session;
}

function inputAt(session: Session, now: number) {
  const message = session.pollMessage(now);
  const input =
    message && wire.ClientMessage.getRootAsClientMessage(new ByteBuffer(message)).input();
  const axes = Array.from({ length: input?.axesLength() ?? 0 }, (_, i) => input?.axes(i));
  return (
    input && { axes, held: input.held(), pressed: input.pressed(), released: input.released() }
  );
}

test("a tap between two inputs is not lost", () => {
  const session = joined();
  session.setButton("jump", true);
  session.setButton("jump", false);
  expect(inputAt(session, 0)).toEqual({ axes: [], held: 0, pressed: 1, released: 1 });
});

test("axes are clamped, and a control of another name or type is refused", () => {
  const session = joined();
  expect([session.setStick("move", 7, NaN), session.setAxis("lean", -0.25)]).toEqual([true, true]);
  expect([session.setButton("move", true), session.setAxis("nod", 1)]).toEqual([false, false]);
  expect(inputAt(session, 0)?.axes).toEqual([10_000, 0, -2500]);
});

test("input goes when it changes, about once a tick at most, and otherwise twice a second", () => {
  const session = joined();
  const count = (from: number, change: (frame: number) => void) =>
    Array.from({ length: 600 }).filter((_, frame) => {
      change(frame);
      return session.pollMessage(from + frame / 300);
    }).length;
  expect(count(0, () => session.setAxis("lean", 1))).toBe(4);
  expect(count(2, (frame) => session.setAxis("lean", frame / 600))).toBeCloseTo(60, -1);
});

test("a goodbye plays what had arrived, and is then reported once", () => {
  const builder = new Builder();
  const goodbye = wire.Goodbye.createGoodbye(
    builder,
    wire.Reason.Full,
    builder.createString("no room"),
  );
  wire.Frame.startFrame(builder);
  wire.Frame.addGoodbye(builder, goodbye);
  builder.finish(wire.Frame.endFrame(builder));

  const closures: Closure[] = [];
  const session = new Session({ onClose: (closure) => closures.push(closure) });
  for (const frame of [...frames, builder.asUint8Array()]) session.receive(frame, 0);
  session.advanceTo(0);
  session.advanceTo(0);
  expect(session.time).toBe(session.completeTick);
  expect(closures).toEqual([
    { reason: "full", message: "the server ended the connection (full): no room" },
  ]);
});

test("the timeline stops on the paused tick, and resumes at an even pace", () => {
  const session = joined();
  const { tickRate, sendInterval } = session.game ?? { tickRate: NaN, sendInterval: NaN };
  let tick = session.completeTick;
  let beat = 0;
  const steps: number[] = [];
  const run = (beats: number, paused: boolean) => {
    for (const end = beat + beats; beat < end;) {
      const builder = new Builder();
      wire.Frame.startFrame(builder);
      wire.Frame.addTick(builder, paused ? tick : ++tick);
      wire.Frame.addPaused(builder, paused);
      builder.finish(wire.Frame.endFrame(builder));
      const before = session.time;
      session.receive(builder.asUint8Array(), ++beat / tickRate);
      session.update(beat / tickRate);
      steps.push(session.time - before);
    }
  };
  run(20, false);
  steps.length = 0;
  run(12, true);
  expect([session.isPaused, session.time]).toEqual([true, tick]);
  run(sendInterval + 3, false);
  expect(session.isPaused).toBe(false);
  expect(tick - session.time).toBeCloseTo(sendInterval + 2);
  expect(Math.max(...steps)).toBeCloseTo(1);
});

test("a server that goes silent is given up on by a session that may not resume", () => {
  const session = joined({ resume: false });
  session.update(14);
  expect(session.closure).toBeUndefined();
  session.update(16);
  expect(session.closure?.reason).toBe("server_silent");
});

test.for([
  { order: [1], problem: "must have the manifest" },
  { order: [0, 0], problem: "a later one only if it starts an epoch" },
  { order: [0, 1, 2, 3, 1], problem: "out of order" },
])("frames in the order $order are refused", ({ order, problem }) => {
  const session = new Session();
  for (const index of order) session.receive(at(frames, index), 0);
  expect(session.closure?.reason).toBe("bad_frame");
  expect(session.closure?.message).toContain(problem);
});

test("damaged frames end the session or are played, and never throw", () => {
  let seed = 1;
  const below = (limit: number) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
  const reasons = new Set<string | undefined>();
  for (let round = 0; round < 1500; round++) {
    const stream = frames.slice(0, 4).map((frame) => frame.slice());
    const index = below(2) * below(stream.length);
    const victim = at(stream, index);
    for (let hits = 1 + below(4); hits > 0; hits--)
      victim[below(victim.length)] = below(2) ? 255 : below(256);
    if (below(10) === 0) stream[index] = victim.subarray(0, below(victim.length));

    const session = new Session();
    for (const frame of stream) session.receive(frame, 0);
    session.advanceTo(session.completeTick + 0.5);
    for (const entity of session.entities) session.sample(entity);
    reasons.add(session.closure?.reason);
  }
  expect([...reasons]).toEqual(expect.arrayContaining([undefined, "bad_frame"]));
});

test("a damaged program ends the session or is run, and never throws", () => {
  const steps = transcribe(join(root, "tests/support/acrobat"), 75, "predict");
  const [first = [], ...rest] = steps.flatMap((step) => step.received);
  let seed = 1;
  const below = (limit: number) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
  const outcomes = new Set<string>();
  for (let round = 0; round < 600; round++) {
    const damaged = Uint8Array.from(first);
    damaged[below(damaged.length)] = below(2) ? 255 : below(256);
    const session = new Session();
    [damaged, ...rest].forEach((frame, tick) => {
      session.receive(Uint8Array.from(frame), tick / 30);
      session.setButton("trick", tick > 2);
      session.update(tick / 30);
      session.samplePlayer();
    });
    if (session.statistics.isPredicting) outcomes.add("run");
    if (session.closure?.message.includes("its program")) outcomes.add(session.closure.reason);
  }
  expect([...outcomes].sort()).toEqual(["bad_frame", "run"]);
});

test("what a callback throws comes out of the update, and the other callbacks still fire", () => {
  const entered: number[] = [];
  const session = new Session({
    onEnter: ({ entity }) => {
      entered.push(entity);
      if (entered.length === 1) throw new Error("a game's own mistake");
      session.advanceTo(0);
    },
  });
  session.receive(at(frames, 0), 0);
  expect(() => session.advanceTo(session.completeTick)).toThrow("own mistake");
  expect(entered.length).toBeGreaterThan(1);
  expect(session.entities).toEqual(entered.sort((a, b) => a - b));
  expect(() => session.advanceTo(session.completeTick + 1)).not.toThrow();
});
