import { expect, test } from "vitest";
import type { SessionOptions, Vector } from "../src";
import { at } from "../src/at";
import { drawsPerSecond, Track } from "./track";
import type { Terms } from "./vault";

/** Metres that the player walks between two draws. */
const pace = 5 / drawsPerSecond;

/** From `least` seconds to `spread` more. */
function uneven(least: number, spread: number): () => number {
  let seed = 1;
  return () => least + (spread * (seed = (seed * 48_271) % 2_147_483_647)) / 2_147_483_647;
}

/** At 150 ms, with a player that has been out and back, so that its speed is known. */
function warmedUp(options: SessionOptions = {}, manifest: Terms = {}): Track {
  const track = new Track(options, manifest);
  track.run(1, -1, 0);
  track.run(1, 1, 0);
  track.run(2);
  return track;
}

const xs = (path: Vector[]) => path.map(({ x }) => x);
const steps = (path: Vector[]) => path.slice(1).map(({ x }, i) => x - at(path, i).x);

test("the round trip is known to within a tick, and one stall does not sway it", () => {
  const track = warmedUp();
  const { roundTrip } = track.session.statistics;
  expect(Math.abs(roundTrip - 0.15)).toBeLessThan(1 / 30);
  track.delay = () => 0.6;
  track.run(0.05, 1, 0);
  track.delay = () => 0.075;
  track.run(1.5);
  expect(track.session.statistics.roundTrip).toBeCloseTo(roundTrip, 1);
});

test("the delay grows with jitter, up to a limit, and shrinks again, unless it is given", () => {
  const [adapting, fixed] = [new Track(), new Track({ interpolationDelay: 4 })];
  const delaysAfter = (seconds: number, delay: () => number) =>
    [adapting, fixed].map((track) => {
      track.delay = delay;
      track.run(seconds);
      return track.session.statistics.interpolationDelay;
    });
  expect(delaysAfter(2, () => 0.075)).toEqual([3, 4]);
  // Frames come up to 4.5 ticks late, and the usual delay allows for one of those.
  expect(delaysAfter(5, uneven(0.075, 0.15))).toEqual([expect.closeTo(6, 0), 4]);
  expect(delaysAfter(1, uneven(0.075, 0.9))[0]).toBeLessThanOrEqual(12);
  expect(delaysAfter(20, () => 0.075)).toEqual([3, 4]);
});

test("the player starts and stops at once, at an even pace, and ends where the server has it", () => {
  const track = warmedUp();
  const start = track.shown.x;
  const walk = track.run(1, 1, 0);
  expect(at(walk, 1).x - start).toBeCloseTo(pace);
  for (const step of steps(walk)) expect(Math.abs(step - pace)).toBeLessThan(pace / 4);

  const stop = track.run(2);
  for (const { x } of stop) expect(Math.abs(x - track.position.x)).toBeLessThan(0.15);
  expect(track.shown.x).toBeCloseTo(track.position.x);
});

test("with jitter it never snaps, and overshoots by little", () => {
  const track = warmedUp();
  track.delay = uneven(0.055, 0.04);
  for (let round = 0; round < 20; round++) {
    const walk = track.run(0.4 + round / 60, 1, 0);
    const stop = track.run(0.8);
    for (const step of steps(walk)) expect(Math.abs(step - pace)).toBeLessThan(pace * 0.75);
    expect(Math.max(...xs(stop)) - track.position.x).toBeLessThan(0.35);
  }
});

test("a teleport is taken in one frame", () => {
  const track = warmedUp();
  track.run(1, 1, 0);
  track.teleport({ x: track.position.x, y: 0, z: 2 });
  expect(new Set(track.run(1, 1, 0).map(({ z }) => z))).toEqual(new Set([0, 2]));
});

test("it stops at a wall, slides along it, and leaves it at once", () => {
  const track = warmedUp({}, { faces: [[3, 0, -50, 3, 0, 50, 3, 2, 50, 3, 2, -50]] });
  track.constrain = (place) => ({ ...place, x: Math.min(place.x, 2.6) });
  const path = [...track.run(2, 1, 0), ...track.run(1, 0.8, 0.6)];
  expect(Math.max(...xs(path))).toBeLessThan(2.65);
  expect(track.shown.z).toBeCloseTo(3, 0);
  expect(track.run(0.1, -1, 0).at(-1)?.x).toBeLessThan(2.3);
});

test("it climbs a ramp, and does not sink into it", () => {
  const track = warmedUp({}, { faces: [[2, 0, -5, 2, 0, 5, 22, 10, 5, 22, 10, -5]] });
  const height = (x: number) => Math.max(x - 2, 0) / 2;
  track.constrain = (place) => ({ ...place, y: height(place.x) });
  for (const { x, y } of track.run(2, 1, 0)) expect(Math.abs(y - height(x))).toBeLessThan(0.25);
  expect(track.shown.y).toBeCloseTo(height(track.shown.x));
});

test("a player that the server holds still moves for a moment only, until it is let go", () => {
  const track = warmedUp();
  const { x } = track.position;
  track.speed = 0;
  expect(Math.max(...xs(track.run(0.75, 1, 0))) - x).toBeLessThan(1.5);
  const later = [...track.run(1, 1, 0), ...track.run(0.5), ...track.run(1, -1, 0)];
  for (const each of xs(later)) expect(each).toBeCloseTo(x, 1);

  track.speed = 5;
  track.run(1, 1, 0);
  expect(track.shown.x - (track.trailing?.x ?? NaN)).toBeGreaterThan(1);
});

test("it follows a new speed, but does not run ahead at that of a dash", () => {
  const track = warmedUp();
  const leadAfter = (seconds: number, speed: number) => {
    track.speed = speed;
    track.run(seconds, 1, 0);
    return track.shown.x - (track.trailing?.x ?? NaN);
  };
  const usual = leadAfter(1, 5);
  expect(leadAfter(0.2, 25)).toBeLessThan(1.1 * usual);
  expect(leadAfter(1.5, 2) / usual).toBeCloseTo(2 / 5, 1);
  expect(leadAfter(1.5, 10) / usual).toBeCloseTo(2, 1);
});

test("what the chosen stick does not cause is shown just as the timeline has it", () => {
  const track = warmedUp({ moveStick: "look" });
  track.run(1, 1, 0);
  expect(track.shown).toEqual(track.trailing);
});
