// A game's lists and maps on the page and in the workbench, and a guest that is saved and travels.
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { openPage } from "./browser";
import { folderOf, invitation, root, startServer } from "./server";
import { textsOf } from "./watching";
import { openTab, openWorkbench, play, setVariable } from "./workbench";

const market = join(root, "tests/client/market");
const desktop = { width: 800, height: 520 };

const cellsOf = (page: Page, name: string) =>
  page.locator(`#data details:has(summary:has-text("${name}")) td`).allTextContents();

async function buy(page: Page, label: string): Promise<void> {
  await page.click('#messages summary:has-text("buy")');
  await page.selectOption('#messages select[aria-label="item"]', { label });
  await page.click('#messages details button:has-text("Send")');
}

test("a bag shows its rows by name, and is kept through a travel and a reload", async () => {
  const page = await openPage((await startServer(market)).url, desktop);
  await buy(page, "<b>Iron</b> sword");
  const bag = ["<b>Iron</b> sword", "1"];
  await expect.poll(() => cellsOf(page, "bag")).toEqual(bag);
  expect(await cellsOf(page, "tally")).toEqual(bag);

  await page.click('#messages button:has-text("descend")');
  await expect.poll(() => page.textContent("#room")).toContain("cave");
  await expect.poll(() => cellsOf(page, "bag")).toEqual(bag);
  await page.reload();
  await expect.poll(() => cellsOf(page, "bag")).toEqual(bag);
  expect(await page.textContent("#room")).toContain("cave");
});

test("a player who joined with a token can still travel after a reload", async () => {
  const { flags, token } = invitation();
  const { url } = await startServer(market, ...flags);
  const page = await openPage(`${url}/#join=${token}`, desktop);
  await expect.poll(() => cellsOf(page, "moods")).toEqual(["cross", "calm"]);
  await page.reload();
  await page.click('#messages button:has-text("descend")');
  await expect.poll(() => page.textContent("#room")).toContain("cave");
});

test("a tab whose guest is taken over can play on as another", async () => {
  const { url } = await startServer(market);
  const page = await openPage(url, desktop);
  await buy(page, "Herb");
  await expect.poll(() => cellsOf(page, "bag")).toEqual(["Herb", "1"]);

  const [second] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(() => void window.open(location.href, "_blank", "noopener")),
  ]);
  await expect.poll(() => cellsOf(second, "bag")).toEqual(["Herb", "1"]);
  await Promise.all([
    page.waitForEvent("load"),
    page.click('#modal button:has-text("Play as another guest")'),
  ]);
  await expect.poll(() => cellsOf(page, "moods")).toEqual(["cross", "calm"]);
  expect(await cellsOf(page, "bag")).toEqual([]);
  expect(await second.isHidden("#modal")).toBe(true);
});

test("the workbench shows a list as JSON, and sets it", async () => {
  const page = await openPage(
    (await startServer(market)).link,
    { width: 1000, height: 520 },
    /\/set$/,
  );
  await play(page);
  await openTab(page, "Variables");
  await textsOf(page, ".entities [aria-pressed=true] .hint").toBe("you");
  const bag = page.locator('#workbench textarea[aria-label="bag"]');
  await expect.poll(() => bag.inputValue()).toBe("[]");
  await bag.fill('[{"item": "axe"}]');
  await bag.press("Enter");
  await expect.poll(() => bag.getAttribute("aria-invalid")).toBe("true");
  await bag.fill('[{"item": "herb", "count": 7}]');
  await bag.press("Enter");
  await expect.poll(() => cellsOf(page, "bag")).toEqual(["Herb", "7"]);
});

test("the workbench keeps the order of a map whose keys are ints", async () => {
  const server = await startServer(
    folderOf({
      "game.yaml": "game: g\nkinds: { it: it.yaml }\nspawn: { kind: it }",
      "it.yaml": `
behaviour: it
variables: { ranks: { type: map, key: int, of: int, max: 4, initial: { 10: 1, 9: 2 } } }`,
    }),
  );
  const page = await openWorkbench(server.link);
  await openTab(page, "Variables");
  const ranks = () => expect.poll(() => page.getByRole("textbox", { name: "ranks" }).inputValue());
  await ranks().toBe('{"10": 1,\n "9": 2}');
  await setVariable(page, "ranks", '{"7": 0, "5": 0, "6": 0}');
  await ranks().toBe('{"7": 0,\n "5": 0,\n "6": 0}');
});
