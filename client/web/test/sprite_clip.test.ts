// Which of a sample's clips a sprite shows.
import { expect, test } from "vitest";
import { spriteClip } from "../src/sprite_clip";
import { clipOf, layerOf } from "./layers";

const weighing = (weights: Record<string, number>, weight = 1) =>
  layerOf(
    Object.entries(weights).map(([name, weight]) => clipOf(name, { weight })),
    weight,
  );

test("a cross-fade cuts to the current state at its middle", () => {
  expect(spriteClip([weighing({ Run: 0.4, Idle: 0.6 })])?.name).toBe("Idle");
  expect(spriteClip([weighing({ Run: 0.5, Idle: 0.5 })])?.name).toBe("Run");
});

test("a later layer hides an earlier one", () => {
  expect(spriteClip([weighing({ Run: 1 }), weighing({ Attack: 1 })])?.name).toBe("Attack");
});

test.each([
  ["has no weight", weighing({ Attack: 1 }, 0)],
  ["is mostly in an empty state", weighing({ Attack: 0.3, "": 0.7 })],
  ["has no clips", weighing({})],
])("an earlier layer shows through one that %s", (_, later) => {
  expect(spriteClip([weighing({ Run: 1 }), later])?.name).toBe("Run");
  expect(spriteClip([later])).toBeUndefined();
});
