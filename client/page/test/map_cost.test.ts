// What a large tile map costs to draw. Set MEASURE to also time it, in a full window.
import type { Page } from "playwright-core";
import type { WebGLRenderer } from "three";
import { expect, test } from "vitest";
import { openPage } from "./browser";
import { folderOf, startServer } from "./server";
import { corners, cyan, mapGame, mapOf, square, tileLayer, white } from "./tile_game";
import { isDrawn, turnWheel } from "./watching";

const isMeasuring = process.env.MEASURE !== undefined;

/** A full layer, and one with a tile in every fourth cell. */
function mapOfSide(side: number): string {
  const rows = (tile: (x: number, y: number) => number) =>
    Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => tile(x, y)));
  const floor = rows((x, y) => ((x + y) % 2 === 0 ? white : cyan));
  const props = rows((x, y) => (x % 2) * (y % 2) * corners);
  return mapOf([tileLayer("floor", floor), tileLayer("props", props)]);
}

const drawnBy = (page: Page) =>
  page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const { calls, triangles } = (Reflect.get(window, "renderer") as WebGLRenderer).info.render;
    return { calls, triangles };
  });

/** Times the page's script in each frame, while the key is held for 6 seconds. */
async function timeScrolling(page: Page, key: string): Promise<string> {
  await page.keyboard.down(key);
  const summary = await page.evaluate(async (seconds) => {
    const times: number[] = [];
    const request = requestAnimationFrame.bind(window);
    window.requestAnimationFrame = (draw) =>
      request((now) => {
        const start = performance.now();
        draw(now);
        times.push(performance.now() - start);
      });
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    window.requestAnimationFrame = request;
    times.sort((a, b) => a - b);
    const [median, longest] = [times[times.length >> 1], times.at(-1)].map((ms) => ms?.toFixed(1));
    return `${Math.round(times.length / seconds)} frames a second. The script's median was ${median ?? ""} ms, and its longest ${longest ?? ""} ms.`;
  }, 6);
  await page.keyboard.up(key);
  return summary;
}

async function costOfSide(side: number) {
  const server = await startServer(folderOf(mapGame(mapOfSide(side))));
  const page = await openPage(server.url, isMeasuring ? { width: 1280, height: 720 } : square);
  await expect.poll(() => isDrawn(page, "tile map")).toBe(true);
  // The player has triangles too, and may come after the map.
  await expect.poll(() => isDrawn(page, "entity")).toBe(true);
  const cost = await drawnBy(page);
  if (isMeasuring) {
    console.log(side, "at first:", await timeScrolling(page, "d"), await drawnBy(page));
    await turnWheel(page, 30);
    console.log(side, "zoomed out:", await timeScrolling(page, "s"), await drawnBy(page));
  }
  await page.close();
  return cost;
}

test("a map of 1,000 by 1,000 tiles takes as many triangles as one of 100 by 100", async () => {
  expect(await costOfSide(1000)).toEqual(await costOfSide(100));
});
