// A tab with the real Phaser and the adapter, since Phaser does not load in Node.
import { createRequire } from "node:module";
import { join } from "node:path";
import type Phaser from "phaser";
import type { Page } from "playwright-core";
import { build, type Rollup } from "vite";
import { expect, onTestFinished } from "vitest";
import { newTab } from "../../page/test/browser";
import { root } from "../../page/test/server";
import type * as adapterModule from "../src/phaser";

/** The globals of that tab, for the functions that a test evaluates in it. */
export interface PhaserGlobals {
  readonly adapter: typeof adapterModule;
  readonly scene: Phaser.Scene;
}

const bundled = build({
  configFile: false,
  logLevel: "error",
  build: {
    write: false,
    lib: {
      entry: join(root, "client/web/src/phaser/index.ts"),
      name: "adapter",
      formats: ["iife"],
    },
  },
}) as Promise<[Rollup.RollupOutput]>;

/** It lasts until the test ends, and has a scene of 64 by 64 pixels. A warning fails the test. */
export async function openPhaser(): Promise<Page> {
  const page = await newTab();
  const faults: string[] = [];
  page.on("pageerror", (error) => {
    faults.push(String(error));
    // Phaser's loop has stopped, so whatever waits for it would wait for ever.
    void page.close();
  });
  page.on("console", (message) => {
    const isPhasers = message.location().url.includes("phaser");
    if (message.type() === "warning" && isPhasers) faults.push(message.text());
  });
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve("phaser") });
  await page.addScriptTag({ content: (await bundled)[0].output[0].code });
  await page.evaluate(`new Promise((resolve) => {
    const scene = { create() { window.scene = this; resolve(); } };
    new Phaser.Game({ width: 64, height: 64, pixelArt: true, audio: { noAudio: true }, scene });
  })`);
  return page;
}
