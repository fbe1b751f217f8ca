// Headless Chromium, for tests. CHROMIUM names it; the default is the first on the PATH.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Page, type ViewportSize } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { exposeScene } from "./watching";

function findChromium(): string {
  const found =
    process.env.CHROMIUM ??
    (process.env.PATH ?? "")
      .split(delimiter)
      .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
      .find((path) => existsSync(path));
  if (found === undefined) throw new Error("there is no chromium on the PATH; set CHROMIUM");
  return found;
}

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

export interface Device extends ViewportSize {
  readonly isPhone?: boolean;
}

/** The caller closes it. The default size keeps software rendering quick. */
export async function newTab(device: Device = { width: 480, height: 320 }): Promise<Page> {
  const { isPhone = false, ...viewport } = device;
  browser ??= chromium.launch({
    executablePath: findChromium(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
  return (await browser).newPage({ viewport, hasTouch: isPhone, isMobile: isPhone });
}

/** A spectator may leave while a move of its view is on the way. */
const spectatorHasLeft = / 404 .*\/spectators\/\d+\/view$/;

/**
 * Opens a tab until the test ends. An error in its console, an uncaught exception or a request to
 * another host fails the test.
 */
export async function openPage(url: string, device?: Device, mayFail = /\/join$/): Promise<Page> {
  const page = await newTab(device);
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => {
    // Chromium reports each request that fails, though the page deals with these.
    const fault = `${message.text()} ${message.location().url}`;
    const isExpected = mayFail.test(message.location().url) || spectatorHasLeft.test(fault);
    if (message.type() === "error" && !isExpected) faults.push(fault);
  });
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(request.url());
  });
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.addInitScript(exposeScene);
  await page.goto(url);
  return page;
}
