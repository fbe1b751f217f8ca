// Records how each frame draws the player, and when the page gets each key and move of the mouse.
import type { Page } from "playwright-core";
import type { Object3D } from "three";
import { entityOf, ownLabel } from "./watching";

export interface Frame {
  /** Milliseconds: when the page began to work on it. */
  readonly time: number;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly yaw: number;
  /** Of the sword arm at the shoulder, in radians. */
  readonly arm: number;
}

export interface Film {
  readonly frames: Frame[];
  /** `code` is a key's, or "pointer". */
  readonly inputs: { readonly time: number; readonly code: string }[];
}

/** Starts recording. The result gives the film so far, or only its `last` frames, which is quicker. */
export async function startFilming(page: Page): Promise<(last?: number) => Promise<Film>> {
  const handle = await page.evaluateHandle(
    (name) => {
      const film: Film = { frames: [], inputs: [] };
      const note = (code: string) => film.inputs.push({ time: performance.now(), code });
      addEventListener("keydown", ({ code }) => note(code), true);
      addEventListener("pointermove", () => note("pointer"), true);
      const request = requestAnimationFrame.bind(window);
      window.requestAnimationFrame = (draw) =>
        request((now) => {
          const time = performance.now();
          draw(now);
          const model = (Reflect.get(window, "scene") as Object3D).getObjectByName(name);
          const arm = model?.getObjectByName("upperarm_r")?.rotation.x ?? NaN;
          const { x = NaN, y = NaN, z = NaN } = model?.position ?? {};
          film.frames.push({ time, x, y, z, yaw: model?.rotation.y ?? NaN, arm });
        });
      return film;
    },
    `entity ${await entityOf(page, ownLabel)}`,
  );
  return (last = Infinity) =>
    handle.evaluate((film, count) => ({ ...film, frames: film.frames.slice(-count) }), last);
}
