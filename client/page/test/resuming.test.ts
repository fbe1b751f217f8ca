import { expect, test } from "vitest";
import { openPage } from "./browser";
import { startProxy } from "./proxy";
import { invitation, startServer } from "./server";
import { entityOf, expectState, ownLabel } from "./watching";
import { yard } from "./yard";

test("the page joins by the token in its link, and after a cut comes back as the same player", async () => {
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
  expect(await server.replay()).toMatchObject({ ok: true, truncated: false });
});
