// What a test can see of the game: its labels, and its scene as three.js shows it to developer tools.
import type { Page } from "playwright-core";
import type { Object3D, QuaternionTuple } from "three";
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
