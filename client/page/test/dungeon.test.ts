import { join } from "node:path";
import { expect, test } from "vitest";
import { openPage } from "./browser";
import { root, startServer } from "./server";
import { entityOf, expectState, glimpse, isDrawn, ownLabel, pointAt } from "./watching";
import { markup } from "./yard";

const name = "<b>Robin</b>";
const dummy = ".label[data-kind=dummy]";

test("an archer joins the dungeon, chats, shoots an enemy and opens the door", async () => {
  // With no spread, the archer starts within reach of the lever.
  const server = await startServer(join(root, "examples/dungeon"), "--set", "spread=0");
  const page = await openPage(server.url, { width: 720, height: 480 });
  await page.getByLabel("name").fill(name);
  await page.getByLabel("archer").check();
  await page.keyboard.press("Enter");
  const player = await entityOf(page, `${ownLabel}[data-kind=archer]`);
  expect(await page.locator(`${ownLabel} .kind`).textContent()).toBe(name);
  expect(await page.locator("#roster b").textContent()).toBe(name);

  await expect.poll(() => page.locator("#feed li").allTextContents()).toEqual([`${name} joined`]);

  const { x, z } = await glimpse(page, player);
  await page.keyboard.press("Enter");
  await page.keyboard.down("w");
  await page.keyboard.insertText(markup);
  await page.keyboard.press("Enter");
  await expect
    .poll(() => page.locator("#feed li").allTextContents())
    .toContain(`${name}: w${markup}`);
  expect(await glimpse(page, player)).toMatchObject({ x, z });
  await page.keyboard.up("w");
  expect(await page.locator("img, b b, #labels b").count()).toBe(0);

  await expectState(page, "#room", "Lobby");
  await page.getByRole("button", { name: "ready" }).dispatchEvent("click");
  await expectState(page, "#room", "Playing");

  const shoot = async () => {
    await pointAt(page, dummy);
    await page.mouse.down();
    await page.mouse.up();
    return Number(await page.locator(`${dummy} [role=meter]`).getAttribute("aria-valuenow"));
  };
  await expect.poll(shoot).toBeLessThan(100);

  expect(await isDrawn(page, "blocker")).toBe(true);
  const pull = async () => {
    await page.keyboard.press("r");
    return isDrawn(page, "blocker");
  };
  await expect.poll(pull).toBe(false);
  expect(await server.replay()).toMatchObject({ ok: true, truncated: false });
});
