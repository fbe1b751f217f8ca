import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { openPage } from "./browser";
import { folderOf, root, startServer } from "./server";
import { entityOf, glimpse, ownLabel, textsOf, visibilityOf } from "./watching";

const small = { width: 240, height: 160 };

/** The player is unhidden, and neither a speck nor so close that it fills the view. */
async function expectInSight(page: Page, player: number): Promise<void> {
  await expect
    .poll(() => visibilityOf(page, player))
    .toSatisfy(
      ({ size, unhidden }: { size: number; unhidden: number }) =>
        size > 0.002 && size < 0.1 && unhidden > 0.95,
    );
}

/** The player starts with its back to a high wall. A press takes it under a roof. */
const walls = {
  "game.yaml": `
game: walls
level:
  boxes:
    - { at: [0, 0, -1], size: [60, 12, 1] }
    - { at: [20, 2.8, 4], size: [10, 0.5, 10] }
inputs: { jump: button }
kinds: { player: { behaviour: player.yaml, look: { shape: figure } } }
players: { kind: player }`,
  "player.yaml": `
behaviour: player
transitions: { when: input.jump.pressed, run: { teleport: [20, 0, 0] } }`,
};

test("a player with its back to a wall stays in sight, in the open and under a roof", async () => {
  const page = await openPage((await startServer(folderOf(walls))).url, small);
  const player = await entityOf(page, ownLabel);
  await expectInSight(page, player);
  await page.keyboard.press("Space");
  await expect.poll(async () => (await glimpse(page, player)).x).toBeCloseTo(20);
  await expectInSight(page, player);
});

test("a new game opens with its player in sight, though the camera is in the woods", async () => {
  const starter = folderOf();
  cpSync(join(root, "examples/starter"), starter, { recursive: true });
  // Of the places where a player may start, this one has a tree right behind it.
  const game = join(starter, "game.yaml");
  writeFileSync(game, readFileSync(game, "utf8").replace(/at: vector.*/, "at: [0, 0, -18]"));
  const page = await openPage((await startServer(starter)).url, small);
  const player = await entityOf(page, ownLabel);
  expect(await glimpse(page, player)).toMatchObject({ x: 0, z: -18 });
  await expectInSight(page, player);
  await textsOf(page, ".notice").toContain("guard");
});
