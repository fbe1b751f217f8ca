// Playing a 2D game on the page: sprites, controls, the workbench, replays and travel.
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { openPage } from "./browser";
import { Fingers, middleOf } from "./fingers";
import { enlarged, pictureOf, screenOf } from "./pixel_art";
import { folderOf, startReplay, startServer } from "./server";
import {
  cyan,
  firstScale,
  mapGame,
  mapOf,
  sheetFiles,
  square,
  tileLayer,
  white,
} from "./tile_game";
import { click, entityOf, glimpse, isDrawn, ownLabel, textsOf } from "./watching";
import { openTab, play, toggleOverlay } from "./workbench";

const animator = `
animator: { sheet: sheet.json, layers: { Base: { states: { Stand: {}, Duck: {} } } } }`;

const expectPicture = (page: Page, art: string) =>
  expect.poll(() => pictureOf(page)).toEqual(enlarged(art, firstScale));

const foreground = { properties: [{ name: "foreground", type: "bool", value: true }] };
const emptyRows = (count: number) => Array<number[]>(count).fill([0, 0, 0, 0]);

/** The hero stands on a floor of four tiles. Its axis only turns it, so that it stays in place. */
const ledge = {
  ...mapGame(mapOf([tileLayer("ground", [...emptyRows(2), [white, white, white, white]])])),
  ...sheetFiles,
  "game.yaml": `
game: ledge
level: { tiles: { file: map.json, view: side, solid: [ground] } }
inputs: { run: axis, jump: button }
kinds: { hero: hero.yaml }
players: { kind: hero, at: [2, -2, 0] }`,
  "hero.yaml": `
behaviour: hero
${animator}
transitions:
  - { when: input.run != 0, run: { teleport: { to: position, yaw: 180 - 90 * input.run } } }
  - { when: input.jump.pressed, run: { play: Duck } }`,
};

test("a sprite stands on its feet, mirrors, and keeps a trimmed frame in place", async () => {
  const page = await openPage((await startServer(folderOf(ledge))).url, square);
  const floor = "WWWWWWWW WWWWWWWW";
  await expectPicture(page, `..RRRG.. ..RRR... ..RRR... ..BBBB.. ${floor}`);
  await textsOf(page, "#controls li").toBe("ADLeft stickrun|SpaceAjump|Wheelzoom");
  await page.keyboard.down("ArrowLeft");
  await expectPicture(page, `..GRRR.. ...RRR.. ...RRR.. ..BBBB.. ${floor}`);
  await page.keyboard.up("ArrowLeft");
  await page.keyboard.press("Space");
  await expectPicture(page, `..BY.... ..YY.... ........ ${floor}`);
  await page.keyboard.down("d");
  await expectPicture(page, `....YB.. ....YY.. ........ ${floor}`);
});

test("from the side, a finger's slider and a gamepad's left stick set the first axis", async () => {
  const { url } = await startServer(folderOf(ledge));
  const page = await openPage(url, { width: 360, height: 360, isPhone: true });
  const topOfHero = () => expect.poll(async () => (await pictureOf(page))[0]);
  await topOfHero().toMatch(/R+G/);
  const fingers = await Fingers.on(page);
  await fingers.press(1, await middleOf(page.getByRole("group", { name: "run" })), -50);
  await topOfHero().toMatch(/G+R/);
  await fingers.lift(1);
  const pad = { mapping: "standard", axes: [1, 0], buttons: [] };
  await page.evaluate((pad) => void Object.assign(navigator, { getGamepads: () => [pad] }), pad);
  await topOfHero().toMatch(/R+G/);
});

/** Of the two statues, the lower one is spawned first. A cave in 3D is a message away. */
const court = {
  ...mapGame(
    mapOf([
      tileLayer("walls", [[0, 0, 0, white], ...emptyRows(3)]),
      tileLayer("roof", [[0, 0, 0, 0], [cyan, 0, 0, 0], ...emptyRows(2)], foreground),
    ]),
  ),
  ...sheetFiles,
  "game.yaml": `
game: court
levels:
  court:
    tiles: { file: map.json, view: top, solid: [walls] }
    spawn: [{ kind: statue, at: [2, 0, 3] }, { kind: statue, at: [1, 0, 2] }]
  cave: { width: 12, depth: 12 }
inputs: { move: stick, spot: point }
messages: { cross: {} }
kinds:
  ghost: { behaviour: ghost.yaml, look: { opacity: 0 } }
  statue: statue.yaml
players: { kind: ghost, at: [1, 0, 3] }`,
  "ghost.yaml": `
behaviour: ghost
variables: { spot: { type: vector, visible_to: owner } }
transitions:
  - { event: cross, when: level == court, run: { travel: cave } }
  - { event: cross, run: { travel: court } }
states:
  Roam:
    do: { move: { direction: input.move, speed: 2 } }
    update: { set: { spot: input.spot } }`,
  "statue.yaml": `behaviour: statue${animator}`,
};

const courtPicture = `
  RRRG..WW
  RRR...WW
  CCRRRG..
  CCRRR...
  ..RRR...
  ..BBBB..`;

test("from the top, lower sprites are in front, and a foreground layer is over them", async () => {
  const page = await openPage((await startServer(folderOf(court))).url, square);
  await expectPicture(page, courtPicture);
  const ghost = await entityOf(page, ownLabel);
  await page.keyboard.down("s");
  await expect.poll(async () => (await glimpse(page, ghost)).z).toBeGreaterThan(3.2);
  expect((await glimpse(page, ghost)).x).toBe(1);
});

test("a blocker is drawn by its sprite, or else as a flat shape of its colour", async () => {
  const gates = {
    ...mapGame(mapOf([tileLayer("floor", [[white, 0, 0, 0], ...emptyRows(3)])])),
    ...sheetFiles,
    "gate.yaml": "behaviour: gate\nstates: { Shut: { blocks: true } }",
    "door.yaml": `behaviour: door${animator}\nstates: { Shut: { blocks: true } }`,
    "game.yaml": `
game: gates
level:
  tiles: { file: map.json, view: top }
  entities:
    door: { kind: door, at: [2, 0, 2], blocker: { size: [3, 2, 1] } }
    gate: { kind: gate, at: [1, 0, 3.5], blocker: { size: [2, 2, 1], colour: 804020 } }
inputs: { move: stick }
kinds: { ghost: { behaviour: ghost.yaml, look: { opacity: 0 } }, gate: gate.yaml, door: door.yaml }
players: { kind: ghost, at: [3, 0, 3.5] }`,
  };
  const page = await openPage((await startServer(folderOf(gates))).url, square);
  await expectPicture(page, "WWRRRG WWRRR. ..RRR. ..BBBB ...... ...... ????.. ????..");
});

test("a player travels from a 2D level to a 3D one and back", async () => {
  const page = await openPage((await startServer(folderOf(court))).url, square);
  await expectPicture(page, courtPicture);
  await click(page, "cross");
  await textsOf(page, "#controls span").toMatch(/look$/);
  expect(await isDrawn(page, "tile map")).toBe(false);
  expect((await screenOf(page)).join("")).toMatch(/^[^.RC]+$/);
  await click(page, "cross");
  await expectPicture(page, courtPicture);
});

test("the pointer aims at the map, a click picks a sprite, and solids can be outlined", async () => {
  const server = await startServer(folderOf(court));
  const page = await openPage(server.link, { width: 721, height: 430 });
  await click(page, /^Game$/);
  await play(page);
  await entityOf(page, ownLabel);
  await openTab(page, "Variables");
  await expect.poll(() => isDrawn(page, "tile map")).toBe(true);
  await page.locator("#hud").evaluate((hud: HTMLElement) => (hud.hidden = true));
  // The map's middle, 2 m each way, is the view's. A metre is 20 pixels.
  const { y = 0, width = 0, height = 0 } = (await page.locator("#view").boundingBox()) ?? {};
  const at = (x: number, z: number) =>
    [Math.round(width / 2) + 20 * (x - 2), y + height / 2 + 20 * (z - 2)] as const;
  await page.mouse.move(...at(3.5, 4));
  await expect
    .poll(() => page.getByLabel("spot", { exact: true }).inputValue())
    .toMatch(/3.5, 0, 4/);
  // The sprite may load later than the map.
  const pick = async () => {
    await page.mouse.click(...at(2.5, 2.5));
    return page.locator(".label.picked .kind").allTextContents();
  };
  await expect.poll(pick).toEqual(["statue"]);
  expect(await glimpse(page, await entityOf(page, ".label.picked"))).toMatchObject({ x: 2, z: 3 });

  expect(await isDrawn(page, "collision overlay")).toBe(false);
  await toggleOverlay(page, "Solids");
  await expect.poll(() => isDrawn(page, "collision overlay")).toBe(true);
});

test("without its images, a game is drawn in plain shapes and says why", async () => {
  const files = Object.entries(ledge).filter(([name]) => !name.endsWith(".png"));
  const page = await openPage((await startServer(folderOf(Object.fromEntries(files)))).url, square);
  await textsOf(page, "#warnings li").toContain("Some tiles have no image");
  await textsOf(page, "#warnings li").toContain("The art of “hero” could not be shown");
  await expect.poll(() => isDrawn(page, "entity")).toBe(true);
  // The floor, of 32 pixels by 8, is in the middle of the view's bottom edge.
  const floor = (await screenOf(page)).slice(-8).map((row) => row.slice(44, 76));
  expect(floor).toEqual(Array(8).fill("?".repeat(32)));
});

test("a replay asks for no art, and draws the solids as plain shapes", async () => {
  const page = await openPage((await startReplay(folderOf(ledge), 30)).url, square);
  await textsOf(page, ".label .kind").toBe("hero");
  expect(await isDrawn(page, "plain solids")).toBe(true);
  expect(await page.locator("#warnings li").count()).toBe(0);
});
