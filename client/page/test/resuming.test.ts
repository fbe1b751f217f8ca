import { join } from "node:path";
import { listRooms } from "@statecast/client";
import { expect, test } from "vitest";
import { openPage } from "./browser";
import { startProxy } from "./proxy";
import { invitation, root, startServer } from "./server";
import { click, entityOf, expectState, ownLabel, textsOf } from "./watching";
import { yard } from "./yard";

test("the page joins by the token in its link, and is the same player after a cut and a reload", async () => {
  const { flags, token } = invitation();
  const server = await startServer(yard(), "--set", "resume_grace=60s", ...flags);
  const proxy = await startProxy(server.url);
  const page = await openPage(`${proxy.url}/#join=${token}`);
  const status = () => page.locator("#connection").textContent();
  const player = await entityOf(page, ownLabel);
  await expect.poll(status).toMatch(/^ping \d+ ms$/);
  expect(page.url()).toBe(`${proxy.url}/`);

  proxy.cut();
  await expect.poll(status).toBe("Reconnecting…");
  await page.keyboard.down("s");
  proxy.mend();
  await expectState(page, ownLabel, "Walk");
  expect(await status()).toMatch(/^ping/);
  expect(await entityOf(page, "[data-kind=player]")).toBe(player);
  expect(await page.locator("[data-kind=player]").count()).toBe(1);

  await page.reload();
  expect(await entityOf(page, ownLabel)).toBe(player);
  expect(await page.locator("#room-actions").isHidden()).toBe(true);
  expect(await server.replay()).toMatchObject({ ok: true, truncated: false });
});

test("a reload in the dungeon keeps the hero alive, and any other page asks for a name", async () => {
  const server = await startServer(join(root, "examples/dungeon"), "--set", "resume_grace=60s");
  const page = await openPage(`${server.url}/?room=cellar`);
  const name = "Александра Невская";
  const box = page.getByLabel("name");
  await box.fill("   ");
  await page.keyboard.press("Enter");
  expect(await box.evaluate((each: HTMLInputElement) => each.validationMessage)).toContain("space");
  await box.fill(name);
  await page.keyboard.press("Enter");
  const hero = await entityOf(page, ownLabel);
  await click(page, "ready");
  await expectState(page, "#room", "Playing");

  await page.reload();
  expect(await entityOf(page, ownLabel)).toBe(hero);
  await textsOf(page, "#roster b").toBe(name);
  expect(await page.locator("#player .health").getAttribute("aria-valuenow")).toBe("100");

  // A window that a page opens gets a copy of its session storage, as a duplicated tab does.
  const [duplicate] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(() => void open(location.href)),
  ]);
  await textsOf(duplicate, "#join .where span").toBe("Room: cellar");
  await duplicate.close();
  expect(await page.locator("#modal").isHidden()).toBe(true);

  // The room closes, and with it the saved player goes.
  await page.goto("about:blank");
  await server.admin("/close", {}, "cellar");
  await page.goto(`${server.url}/?room=cellar`);
  await textsOf(page, "#join .where span").toBe("Room: cellar");
  expect(await listRooms(server.url)).toMatchObject([{ name: "main", players: 0 }]);

  await page.keyboard.press("Enter");
  await textsOf(page, "#roster b").toBe("Stranger");
  await page.goto(`${server.url}/?room=attic`);
  await textsOf(page, "#join .where span").toBe("Room: attic");
});
