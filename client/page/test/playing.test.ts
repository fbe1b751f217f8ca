import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { Quaternion } from "three";
import { expect, test } from "vitest";
import { openPage } from "./browser";
import { rotationsOf } from "./glb";
import { root, type Server, startServer } from "./server";
import { entityOf, expectState, glimpse, ownLabel } from "./watching";
import { markup, yard } from "./yard";

const keep = join(root, "examples/keep");
const knight = join(root, "../shared/data/models/Knight.glb");

const problem = (page: Page) => () => page.locator("#modal:visible h2").allTextContents();

/** Waits for a bone to turn well away from where it is now. */
async function expectTurning(page: Page, entity: number, bone: string): Promise<void> {
  const rotation = async () => (await glimpse(page, entity, bone)).bones[bone];
  // The model may still be loading.
  await expect.poll(rotation).toBeDefined();
  const turn = async () => new Quaternion(...((await rotation()) ?? [NaN]));
  const first = await turn();
  await expect.poll(async () => (await turn()).angleTo(first)).toBeGreaterThan(0.3);
}

/** Leaves the player running, with its keys held. */
async function playYard(server: Server, leg: string): Promise<{ page: Page; player: number }> {
  const page = await openPage(server.url);
  const player = await entityOf(page, ownLabel);
  await expectState(page, "[data-kind=guard]", "Watch");

  const other = await openPage(server.url, { width: 240, height: 160 });
  const label = `[data-entity="${player}"]`;
  await expectState(other, label, "Idle");
  await page.keyboard.down("w");
  await expectState(page, ownLabel, "Walk");
  await expectState(other, label, "Walk");
  await expectTurning(other, player, leg);
  await other.close();

  await expectState(page, "[data-kind=guard]", "Chase");
  await page.keyboard.down("Shift");
  await expectState(page, ownLabel, "Run");
  await expectTurning(page, player, leg);
  await page.keyboard.down("Space");
  await expectState(page, ownLabel, "Jump");
  await page.keyboard.up("Space");
  await expectState(page, ownLabel, "Run");
  return { page, player };
}

test("keys move the player, a second tab sees it, a guard gives chase and it all replays", async () => {
  const server = await startServer(yard());
  const { page, player } = await playYard(server, "upperleg_l");
  // Forward is the way that the camera looks, which starts as the way that the player faces.
  const { x, z } = await glimpse(page, player);
  expect(x).toBeGreaterThan(2);
  expect(z).toBeCloseTo(0, 1);
  await page.keyboard.down("e");
  await expect.poll(async () => (await glimpse(page, player)).z).toBeGreaterThan(0.5);
  expect(await server.replay()).toMatchObject({ ok: true, truncated: false });
});

test("a knight does the same, and its upper body attacks while its legs run", async ({ skip }) => {
  if (!existsSync(knight) && !process.env.CI) skip(`there is no ${knight}`);
  const bytes = readFileSync(knight);
  const [run, attack] = ["Running_A", "1H_Melee_Attack_Chop"];
  const server = await startServer(yard({ bytes, clips: ["Idle", "Walking_A", run, attack] }));
  const { page, player } = await playYard(server, "upperlegl");

  /** For the arm and the leg, the clips that have the bone as it is drawn. */
  const playing = async () => {
    const { bones } = await glimpse(page, player, "upperarmr", "upperlegl");
    return ["upperarm.r", "upperleg.l"].map((bone) => {
      const drawn = new Quaternion(...(bones[bone.replace(".", "")] ?? [NaN]));
      return [run, attack].filter((clip) =>
        rotationsOf(bytes, clip, bone).some((turn) => turn.angleTo(drawn) < 0.01),
      );
    });
  };
  await expect.poll(playing).toEqual([[run], [run]]);
  await page.keyboard.down("f");
  await expect.poll(playing).toEqual([[attack], [run]]);
  await expectTurning(page, player, "upperarmr");
  await expectTurning(page, player, "upperlegl");
  expect(await server.replay()).toMatchObject({ ok: true, truncated: false });
});

test("the keep can be played, and shows its room", async () => {
  const server = await startServer(keep);
  const page = await openPage(server.url);
  await expectState(page, "#room", "Playing");
  expect(await page.locator("#room dl").textContent()).toContain("players1");
  await page.keyboard.down("s");
  await expectState(page, ownLabel, "Walk");
  await page.keyboard.down("Shift");
  await expectState(page, ownLabel, "Run");
  await expectState(page, ownLabel, "Jump", () => page.keyboard.press("Space"));
  expect(await server.replay()).toMatchObject({ ok: true, truncated: false });
});

test("a gamepad works, names that look like markup stay text, and a crash is reported", async () => {
  const server = await startServer(yard(), "--set", "resume_grace=1s");
  const page = await openPage(server.url);
  await expectState(page, ownLabel, "Idle");
  expect(await page.locator(`${ownLabel} [role=meter]`).getAttribute("aria-valuenow")).toBe("40");

  const plugIn = (axes: number[], values: number[]) =>
    page.evaluate((pad) => void Object.assign(navigator, { getGamepads: () => [pad] }), {
      mapping: "standard",
      axes,
      buttons: values.map((value) => ({ value })),
    });
  await plugIn([0, 1], []);
  await expectState(page, ownLabel, "Walk");
  expect(await page.locator("#controls li", { hasText: "boast" }).innerText()).toMatch(
    /^1\s+B\s+boast$/,
  );
  await plugIn([0.05, 0], []);
  await expectState(page, ownLabel, "Idle");
  await plugIn([], [0, 1]);
  await expectState(page, ownLabel, markup);
  expect(await page.locator("h1").textContent()).toBe(markup);
  expect(await page.locator("img").count()).toBe(0);

  await server.kill();
  await expect.poll(problem(page)).toEqual(["The connection was lost"]);
});

test("plain words say that the server is full, and that it has stopped", async () => {
  const server = await startServer(yard(), "--set", "max_players=1");
  const first = await openPage(server.url);
  await expectState(first, ownLabel, "Idle");
  expect(await problem(first)()).toEqual([]);
  await expect.poll(problem(await openPage(server.url))).toEqual(["There is no free seat"]);
  await server.stop();
  await expect.poll(problem(first)).toEqual(["The server has stopped"]);
});
