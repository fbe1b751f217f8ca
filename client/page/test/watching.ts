// What a test can see of the game: its labels, and its scene as three.js shows it to developer tools.
import type { Page } from "playwright-core";
import type { Camera, Object3D, QuaternionTuple, Scene, WebGLRenderer } from "three";
import { expect } from "vitest";

export const ownLabel = ".label.own";

/** For `addInitScript`. */
export function exposeScene(): void {
  const tools = new EventTarget();
  tools.addEventListener("observe", (event) => {
    const { detail } = event as CustomEvent<object>;
    if ("isScene" in detail) Object.assign(window, { scene: detail });
    if ("isWebGLRenderer" in detail) Object.assign(window, { renderer: detail });
  });
  Object.assign(window, { __THREE_DEVTOOLS__: tools });
}

/** Waits for the texts of all that match, joined by "|". */
export function textsOf(page: Page, selector: string) {
  return expect.poll(async () => (await page.locator(selector).allTextContents()).join("|"));
}

/** Without waiting for two frames to be drawn alike, which takes long in software. */
export function click(page: Page, name: string | RegExp) {
  return page.getByRole("button", { name }).first().dispatchEvent("click");
}

export async function entityOf(page: Page, label: string): Promise<number> {
  return Number(await page.locator(label).first().getAttribute("data-entity"));
}

/** Waits for a label to show a state. It repeats `act` meanwhile, for states that pass quickly. */
export async function expectState(
  page: Page,
  label: string,
  state: string,
  act?: () => Promise<void>,
) {
  const shown = async () => {
    await act?.();
    const texts = await page.locator(`${label} .state`).allTextContents();
    return texts.flatMap((text) => text.split(" · "));
  };
  await expect.poll(shown).toContain(state);
}

export interface Glimpse {
  readonly x: number;
  readonly z: number;
  /** Of the bones that were asked for, those that it has. */
  readonly bones: Partial<Record<string, QuaternionTuple>>;
}

/** An entity's model as the next frame draws it. */
export function glimpse(page: Page, entity: number, ...bones: string[]): Promise<Glimpse> {
  return page.evaluate(
    async ([entity, names]) => {
      await new Promise(requestAnimationFrame);
      const model = (Reflect.get(window, "scene") as Object3D).getObjectByName(`entity ${entity}`);
      const turns = names.map(
        (name) => [name, model?.getObjectByName(name)?.quaternion.toArray()] as const,
      );
      return {
        x: model?.position.x ?? NaN,
        z: model?.position.z ?? NaN,
        bones: Object.fromEntries(turns),
      };
    },
    [entity, bones] as const,
  );
}

/** Moves the mouse onto the body below a character's label. */
export async function pointAt(page: Page, label: string): Promise<void> {
  const box = await page.locator(label).first().boundingBox();
  if (box) await page.mouse.move(box.x + box.width / 2, box.y + box.height + 10);
}

/** Whether the scene has an object whose name starts with `name`, and shows it. */
export function isDrawn(page: Page, name: string): Promise<boolean> {
  return page.evaluate((start) => {
    let found = false;
    (Reflect.get(window, "scene") as Object3D).traverseVisible((part) => {
      found ||= part.name.startsWith(start);
    });
    return found;
  }, name);
}

/**
 * Draws an entity alone and then in its scene, and compares the pixels. `size` is the part of the
 * view that it covers alone, and `unhidden` is the part of those pixels that the scene leaves as is.
 */
export function visibilityOf(page: Page, entity: number) {
  return page.evaluate(async (name) => {
    const scene = Reflect.get(window, "scene") as Scene;
    const renderer = Reflect.get(window, "renderer") as WebGLRenderer;
    const camera = await new Promise<Camera>((resolve) => {
      scene.onAfterRender = (_renderer, _scene, used) => resolve(used);
    });
    const gl = renderer.getContext();
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const draw = (isShown: (part: Object3D) => boolean) => {
      const hidden: Object3D[] = [];
      scene.traverseVisible((part) => {
        if ("isMesh" in part && !isShown(part)) hidden.push(part);
      });
      for (const part of hidden) part.visible = false;
      renderer.render(scene, camera);
      for (const part of hidden) part.visible = true;
      const bytes = new Uint8Array(4 * width * height);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
      return new Uint32Array(bytes.buffer);
    };
    const body = new Set<Object3D>();
    scene.getObjectByName(name)?.traverse((part) => body.add(part));
    // The same shadows must fall on it in each picture.
    renderer.shadowMap.autoUpdate = false;
    const [empty, alone, whole] = [
      draw(() => false),
      draw((part) => body.has(part)),
      draw(() => true),
    ];
    renderer.shadowMap.autoUpdate = true;
    const covered = [...alone.keys()].filter((i) => alone[i] !== empty[i]);
    const unhidden = covered.filter((i) => whole[i] === alone[i]);
    return { size: covered.length / alone.length, unhidden: unhidden.length / covered.length };
  }, `entity ${entity}`);
}

/** What the GPU holds once the whole scene has been drawn, even what is outside the camera's view. */
export const gpuObjects = (page: Page) =>
  page.evaluate(async () => {
    (Reflect.get(window, "scene") as Scene).traverse((part) => (part.frustumCulled = false));
    for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
    return (Reflect.get(window, "renderer") as WebGLRenderer).info.memory;
  });

/** Positive notches zoom out. */
export const turnWheel = (page: Page, notches: number) =>
  page.evaluate((deltaY) => {
    for (let i = 0; i < Math.abs(deltaY); i++)
      document.getElementById("view")?.dispatchEvent(new WheelEvent("wheel", { deltaY }));
  }, notches);

/** The parts of the HUD that leave the game's view, overlap another, or have text too small to read. */
export function hudFaults(page: Page): Promise<string[]> {
  return page.locator("#game").evaluate((game) => {
    const view = game.getBoundingClientRect();
    const shown = (selector: string) =>
      [...game.querySelectorAll(selector)].filter((part) => part.checkVisibility());
    const parts = shown(
      "#standings > *, #player, #big-bars, #paused, .notice, #talk, #controls, .thumb > *",
    );
    const misplaced = parts.filter((part) => {
      const a = part.getBoundingClientRect();
      const overlaps = (other: Element) => {
        const b = other.getBoundingClientRect();
        return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      };
      const isOutside =
        a.left < view.left || a.top < view.top || a.right > view.right || a.bottom > view.bottom;
      return isOutside || parts.some((other) => other !== part && overlaps(other));
    });
    const tiny = shown("#hud :not(:empty, kbd)").filter(
      (part) => parseFloat(getComputedStyle(part).fontSize) * part.currentCSSZoom < 12,
    );
    return [...misplaced, ...tiny].map(({ id, textContent }) => id || textContent);
  });
}
