import { expect, test } from "vitest";
import { CommandQueue } from "../src/workbench/transport/command_queue";

test("one command is in flight; of those that wait, the last seek counts and steps add up", async () => {
  const sent: string[] = [];
  const answers: (() => void)[] = [];
  const queue = new CommandQueue((command) => {
    sent.push(Object.values(command).join(" "));
    return new Promise<void>((resolve) => answers.push(resolve));
  });
  for (const value of [10, 20, 30]) queue.push({ to: "seek", value });
  for (const value of [1, 1, -30]) queue.push({ to: "step", value });
  queue.push({ to: "resume" });
  expect([sent, queue.state]).toEqual([["seek 10"], { destination: 30, willPause: false }]);

  while (answers.length > 0) {
    expect(answers.length).toBe(1);
    answers.pop()?.();
    await new Promise(setImmediate);
  }
  expect(sent).toEqual(["seek 10", "seek 30", "step -28", "resume"]);
  expect(queue.state).toEqual({ destination: undefined, willPause: undefined });
});

test("commands that wait can be dropped, while the one in flight goes on", async () => {
  const sent: string[] = [];
  const queue = new CommandQueue(({ to }) => Promise.resolve(sent.push(to)));
  queue.push({ to: "seek", value: 10 });
  queue.push({ to: "resume" });
  queue.dropWaiting();
  expect(queue.state).toEqual({ destination: 10, willPause: true });
  await new Promise(setImmediate);
  expect(sent).toEqual(["seek"]);
});
