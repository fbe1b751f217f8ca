import { expect, test } from "vitest";
import { type Closure, Session } from "../src";
import { Reason } from "./wire";
import { drain, frameOf, joinVault, keeper } from "./vault";

const manifest = { resumeKey: "key" };
const cut: Closure = { reason: "connection_lost", message: "cut" };
const walking = { position: { x: 0, y: 0, z: 0 }, velocity: { x: 3, y: 0, z: 0 } };

test("a resumed session says who it was, and goes on with its controls and its messages", () => {
  const session = joinVault({}, { manifest });
  session.setStick("move", 1, 0);
  expect(drain(session).map((each) => each.input()?.sequence())).toEqual([1]);
  session.lose(cut, 0.1);
  session.send("still_here");
  expect([session.isLost, session.resumeKey, drain(session, 0.1)]).toEqual([true, "key", []]);

  session.connect("ticket");
  const hellos = drain(session, 0.2).map((each) => each.hello());
  expect(hellos.map((each) => [each?.ticket(), each?.resumeKey()])).toEqual([["ticket", "key"]]);
  expect([session.isLost, session.isReconnecting]).toEqual([false, true]);

  session.receive(frameOf(19, { manifest, gapFrom: 11, enters: [keeper] }), 0.3);
  const [first, second] = drain(session, 0.3);
  expect([first?.input()?.sequence(), first?.input()?.axes(0)]).toEqual([2, 10_000]);
  expect([second?.message()?.name(), session.isReconnecting]).toEqual(["still_here", false]);
});

test("a message that is never confirmed comes back as one that may have arrived", () => {
  const refusals: [string, boolean][] = [];
  const session = joinVault({
    onRefusal: ({ name, mayHaveArrived }) => refusals.push([name, mayHaveArrived]),
  });
  session.send("sent");
  drain(session);
  session.send("queued");
  session.lose(cut, 0);
  session.advanceTo(0);
  expect(refusals).toEqual([
    ["sent", true],
    ["queued", false],
  ]);
});

test("at a gap everyone leaves by rising id, and then those in view enter again", () => {
  const calls: string[] = [];
  const session = joinVault(
    {
      onEnter: ({ entity, tick }) => calls.push(`${tick}: enter ${entity}`),
      onLeave: ({ entity, tick }) => calls.push(`${tick}: leave ${entity}`),
      onGap: ({ from, tick }) =>
        calls.push(`${tick}: gap from ${from} with ${session.entities.length}`),
    },
    { enters: [10, keeper, 9], motion: { tick: 10, ...walking } },
  );
  session.receive(frameOf(100, { gapFrom: 11, enters: [keeper, 7] }), 3);
  session.advanceTo(99);
  // It waits where the timeline had stopped, and is not carried on through the ticks that were missed.
  expect(session.sample(keeper)?.position.x).toBeCloseTo(0.9);
  calls.length = 0;
  session.advanceTo(100);
  expect(calls).toEqual([
    "100: leave 1",
    "100: leave 9",
    "100: leave 10",
    "100: gap from 11 with 0",
    "100: enter 1",
    "100: enter 7",
  ]);
  expect(session.sample(keeper)?.position.x).toBe(0);
});

test("a movement may come late, but not from before the last one", () => {
  const session = joinVault();
  session.receive(frameOf(20), 0);
  session.receive(frameOf(21, { motion: { tick: 15, ...walking } }), 0);
  expect(session.sample(keeper, 20)?.position.x).toBeCloseTo(0.5);
  session.receive(frameOf(22, { motion: { tick: 14, ...walking } }), 0);
  expect(session.closure?.reason).toBe("bad_frame");
});

test("three seconds of silence lose the connection, unless it was the caller that stalled", () => {
  const session = joinVault({}, { manifest });
  session.update(4);
  session.receive(frameOf(130), 4);
  for (const now of [4.1, 6.9, 7.1]) session.update(now);
  expect(session.isLost).toBe(false);
  session.update(7.2);
  expect(session.isLost).toBe(true);
});

test("it gives up with its first reason when the grace is over, and at once if the player has gone", () => {
  const session = joinVault({}, { manifest });
  session.lose(cut, 1);
  session.connect("ticket");
  session.lose({ reason: "unreachable", message: "" }, 8);
  session.lose({ reason: "too_fast", message: "" }, 9);
  session.update(10.9);
  expect(session.isLost).toBe(true);
  session.update(11.1);
  expect([session.closure, session.isLost]).toEqual([cut, false]);

  const late = joinVault({}, { manifest });
  late.lose(cut, 1);
  late.lose({ reason: "expired", message: "" }, 2);
  expect(late.closure?.reason).toBe("expired");
});

test("a resume that is under way as the grace ends may finish, but is the last", () => {
  const underWay = () => {
    const session = joinVault({}, { manifest });
    session.lose(cut, 1);
    session.connect("ticket");
    drain(session, 10.9);
    for (const now of [11.1, 15, 15.1]) session.update(now);
    return session;
  };
  const [lucky, unlucky, unanswered] = [underWay(), underWay(), underWay()];
  lucky.receive(frameOf(400, { manifest, gapFrom: 11, enters: [keeper] }), 15.2);
  lucky.update(15.2);
  expect([lucky.closure, lucky.isReconnecting]).toEqual([undefined, false]);
  unlucky.lose({ reason: "unreachable", message: "" }, 15.2);
  for (const now of [16, 16.1]) unanswered.update(now);
  expect([unlucky.closure, unanswered.closure]).toEqual([cut, cut]);
});

test.for([
  [Reason.Silent, undefined],
  [Reason.TooSlow, undefined],
  [Reason.Moved, undefined],
  [Reason.RoomClosed, "room_closed"],
  [Reason.Shutdown, "shutdown"],
  [Reason.Unauthorized, "unauthorized"],
  [Reason.Replaced, "replaced"],
] as const)("goodbye %i closes it with %s, or else it resumes", ([goodbye, reason]) => {
  const session = joinVault({}, { manifest });
  session.receive(frameOf(11, { goodbye }), 0);
  expect([session.closure?.reason, session.isLost]).toEqual([reason, reason === undefined]);
});

test("a node with an older revision of the room is left, and nothing of its frame is applied", () => {
  const session = joinVault({}, { manifest: { ...manifest, revision: 5n } });
  const resumeAt = (tick: number, revision: bigint) => {
    const gapFrom = session.completeTick + 1;
    session.lose(cut, 0);
    session.connect("ticket");
    session.receive(frameOf(tick, { manifest: { ...manifest, revision }, gapFrom }), 0);
    return [session.isLost, session.completeTick];
  };
  expect(resumeAt(20, 9n)).toEqual([false, 20]);
  expect(resumeAt(30, 5n)).toEqual([true, 20]);
  expect(resumeAt(40, 9n)).toEqual([false, 40]);
});

test("a loss is the end if the game or the options allow no resuming", () => {
  const unwilling = new Session({}, { resume: false });
  unwilling.receive(frameOf(10, { manifest }), 0);
  for (const session of [unwilling, joinVault(), new Session()]) {
    session.lose(cut, 0);
    expect([session.closure, session.resumeKey]).toEqual([cut, ""]);
  }
});

test.for([{}, { manifest: { player: 2 } }])(
  "a resumed connection that opens with %j is refused",
  (records) => {
    const session = joinVault({}, { manifest });
    session.lose(cut, 0);
    session.connect("ticket");
    session.receive(frameOf(20, { ...records, gapFrom: 11 }), 0);
    expect(session.closure?.reason).toBe("bad_frame");
  },
);
