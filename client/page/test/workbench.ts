// What a test does to the workbench, and sees of it.
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { openPage } from "./browser";
import { click, textsOf } from "./watching";

/** What may fail while the workbench is on a room that has yet to open, or that has closed. */
export const missingRoom = /\/join$|\/admin\/rooms\//;

/** A small window keeps software rendering quick. */
export const small = { width: 1000, height: 560 };

export async function openWorkbench(link: string, mayFail?: RegExp): Promise<Page> {
  const page = await openPage(link, small, mayFail);
  await page.getByRole("region", { name: "Account" }).waitFor();
  return page;
}

export const play = (page: Page) => click(page, /^Play$/);

/** `name` is how its row starts: "guard", or "guard 2". */
export async function choose(page: Page, name: string): Promise<void> {
  const list = page.getByRole("navigation", { name: "Entities" });
  const row = list.getByRole("button", { name: new RegExp(`^${name}\\b`) });
  await row.first().dispatchEvent("click");
  await textsOf(page, ".headline h2").toContain(name);
}

export const openTab = (page: Page, name: string) =>
  page.getByRole("tab", { name }).dispatchEvent("click");

export const toggleOverlay = (page: Page, name: string) =>
  page.locator(".view-bar").getByLabel(name, { exact: true }).dispatchEvent("click");

export const expectLeaves = (page: Page, leaves: string) =>
  textsOf(page, ".headline .leaves").toBe(leaves);

/** "Live", "Paused", "The past"… */
export const expectMode = (page: Page, mode: string) => textsOf(page, ".mode b").toBe(mode);

export const expectTick = (page: Page, tick: number) =>
  textsOf(page, ".transport[aria-busy=false] .tick").toBe(`tick ${tick}`);

export const scrubberOf = (page: Page) => page.getByRole("slider", { name: "Position" });

export async function setVariable(page: Page, name: string, text: string): Promise<void> {
  await openTab(page, "Variables");
  const field = page.getByRole("textbox", { name, exact: true });
  await field.fill(text);
  await field.press("Enter");
  await expect.poll(() => field.evaluate((it) => it === document.activeElement)).toBe(false);
}
