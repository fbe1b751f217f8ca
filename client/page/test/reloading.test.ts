import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf, startServer } from "./server";
import { click, entityOf, expectState, gpuObjects, ownLabel, textsOf } from "./watching";
import { choose, expectLeaves, openWorkbench, play } from "./workbench";

const gameWith = (inputs: string, messages: string) => `
game: forge
level: { width: 30, depth: 30, boxes: [{ at: [8, 0, 8], size: [2, 2, 2] }] }
inputs: { ${inputs} }
messages: { ${messages} }
kinds: { smith: smith.yaml, cat: cat.yaml }
players: { kind: smith, at: [0, 0, 0], parameters: { name: { type: text, initial: Bo } } }
spawn: [{ kind: cat, at: [0, 0, 4] }]`;

const catWith = (target: string) => `behaviour: cat
senses: { prey: { sight: { notices: smith, range: 10 } } }
states:
  Asleep: { transitions: [{ to: "${target}", when: true }] }
  Purring:`;

const forge = {
  "game.yaml": gameWith("run: button", "wave: {}"),
  "smith.yaml": `
behaviour: smith
states:
  Idle: { transitions: [{ to: Busy, when: input.run.held }] }
  Busy: { transitions: [{ to: Idle, when: not input.run.held }] }`,
  "cat.yaml": `behaviour: cat
senses: { prey: { sight: { notices: smith, range: 10 } } }
states: { Asleep: }`,
};

test("the page shows a reload's errors, and then plays on in the mended game", async () => {
  const folder = folderOf(forge);
  const server = await startServer(folder, "--watch");
  const page = await openWorkbench(server.link);
  await play(page);
  await click(page, "Join");
  const player = await entityOf(page, ownLabel);
  await choose(page, "cat");
  await expectLeaves(page, "Asleep");
  await page.keyboard.down("Shift");
  await expectState(page, ownLabel, "Busy");
  await expectState(page, ".label.picked", "Asleep");
  const before = await gpuObjects(page);

  writeFileSync(join(folder, "cat.yaml"), catWith("<img src=x>"));
  await textsOf(page, ".reload-errors:visible code").toMatch(/cat\.yaml:4$/);
  await textsOf(page, ".reload-errors li span").toContain("<img src=x>");
  expect(await page.locator("img").count()).toBe(0);

  writeFileSync(join(folder, "game.yaml"), gameWith("jump: button, run: button", "bow: {}"));
  writeFileSync(join(folder, "cat.yaml"), catWith("Purring"));
  await textsOf(page, ".toast").toMatch(/^Reloaded on tick \d+$/);
  await expectLeaves(page, "Purring");
  await expectState(page, ".label.picked", "Purring");
  await textsOf(page, "#controls span").toMatch(/^jump\|run\|or drag: look$/);
  await textsOf(page, "#messages button, #room h1").toBe("forge|bow");
  expect(await page.locator(".reload-errors:visible, #modal:visible").count()).toBe(0);
  expect(await entityOf(page, ownLabel)).toBe(player);
  await expect.poll(() => gpuObjects(page)).toEqual(before);

  // The key that was down is still down, though its button has another bit.
  await textsOf(page, `${ownLabel} .state`).toBe("Busy");
  await page.keyboard.up("Shift");
  await expectState(page, ownLabel, "Idle");
  await page.close();
  expect(await server.replay()).toMatchObject({ ok: true, truncated: false });
});
