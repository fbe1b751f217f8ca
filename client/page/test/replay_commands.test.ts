import { expect, test } from "vitest";
import type { Status } from "../src/inspector/api";
import { ReplayCommandQueue } from "../src/inspector/replay_commands";

test("one request is in flight; of those that wait, the last seek counts and steps add up", async () => {
  const sent: string[] = [];
  const answers: (() => void)[] = [];
  const route = (name: string) => (value: number | string) => {
    sent.push(`${name} ${value}`);
    return new Promise<Status>((resolve) => answers.push(() => resolve({} as Status)));
  };
  const [pace, seek, step] = [route("pace"), route("seek"), route("step")];
  const admin = { pace, seek, step, speed: route("speed"), follow: route("follow") };
  const commandQueue = new ReplayCommandQueue(admin, (act) => act());
  for (const value of [10, 20, 30]) commandQueue.push({ to: "seek", value });
  for (const value of [1, 1, -30]) commandQueue.push({ to: "step", value });
  commandQueue.push({ to: "resume" });
  expect([sent, commandQueue.destination, commandQueue.willPause]).toEqual([
    ["seek 10"],
    30,
    false,
  ]);

  while (answers.length > 0) {
    expect(answers.length).toBe(1);
    answers.pop()?.();
    await new Promise(setImmediate);
  }
  expect(sent).toEqual(["seek 10", "seek 30", "step -28", "pace resume"]);
  expect([commandQueue.destination, commandQueue.willPause]).toEqual([undefined, undefined]);
});
