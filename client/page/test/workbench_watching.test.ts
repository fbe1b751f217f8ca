// The admin's tab as a spectator: its seat, its connection, its camera and its layout.
import { join } from "node:path";
import { listRooms } from "@statecast/client";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { openPage } from "./browser";
import { folderOf, invitation, launch, root, startServer } from "./server";
import { mapGame, mapOf, tileLayer, white } from "./tile_game";
import { click, entityOf, hudFaults, isDrawn, ownLabel, textsOf } from "./watching";
import {
  choose,
  expectMode,
  missingRoom,
  openWorkbench,
  play,
  small,
  toggleOverlay,
} from "./workbench";

/** The hermit lives far beyond the view of anyone at the inn. */
const moorOn = (level: string) => ({
  "game.yaml": `
game: moor
settings: { max_players: 1, view_radius: 20 }
level: ${level}
kinds: { guest: guest.yaml, cat: cat.yaml, hermit: hermit.yaml }
players: { kind: guest, at: [1, 0, 1] }
spawn: [{ kind: cat, at: [3, 0, 1] }, { kind: hermit, at: [80, 0, 1] }]`,
  "guest.yaml": "behaviour: guest",
  "cat.yaml": "behaviour: cat\nstates: { Asleep: }",
  "hermit.yaml": "behaviour: hermit\nstates: { Brooding: }",
});
const moor = moorOn("{ width: 200, depth: 200 }");
const tiledMoor = {
  ...mapGame(mapOf([tileLayer("ground", Array<number[]>(4).fill(Array<number>(90).fill(white)))])),
  ...moorOn("{ tiles: { file: map.json, view: top } }"),
};

test("a player downloads none of the workbench, and the admin takes no seat in a full room", async () => {
  const server = await startServer(folderOf(moor));
  const player = await openPage(server.url);
  await entityOf(player, ownLabel);
  const downloads = await player.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname),
  );
  const code = downloads.filter((path) => /\.(js|css)$/.test(path));
  expect(code.sort()).toEqual(["/index.css", "/page.js"]);
  const texts = await Promise.all(
    code.map(async (path) => (await fetch(server.url + path)).text()),
  );
  expect(texts.join()).not.toMatch(/react|admin\/|breakpoint/i);

  const page = await openWorkbench(server.link);
  await textsOf(page, ".label.picked .kind").toBe("guest");
  expect(await listRooms(server.url)).toMatchObject([{ players: 1, maxPlayers: 1 }]);
  await play(page);
  await textsOf(page, "#modal:visible h2").toBe("There is no free seat");
  await click(page, /^Watch$/);
  await page.locator("#modal").waitFor({ state: "hidden" });
  await expectMode(page, "Live");
});

test("the admin plays, watches and changes rooms in one tab, and frees its seat at once", async () => {
  const server = await startServer(folderOf(moor));
  const page = await openPage(server.link.replace("#", "?room=cellar#"), small, missingRoom);
  const seats = () =>
    expect.poll(async () => (await listRooms(server.url)).map(({ players }) => players).join());
  await play(page);
  await entityOf(page, ownLabel);
  await seats().toBe("1,0");
  await page.getByLabel("Room", { exact: true }).selectOption("main");
  await page.locator("#game.spectating").waitFor();
  await seats().toMatch(/^(0,)?0$/);
  expect(page.url()).toBe(`${server.url}/?room=main`);

  await play(page);
  await page.locator(`#game:not(.spectating) ${ownLabel}`).waitFor();
  await seats().toMatch(/^(0,)?1$/);
  await click(page, /^Watch$/);
  await seats().toMatch(/^(0,)?0$/);
});

test("it watches a server that has a secret, and connects again after a restart", async () => {
  const flags = [...invitation().flags, "--admin-token", "a-token-that-outlasts-a-restart"];
  const serve = (game: typeof moor, port: string) =>
    launch("serve", folderOf(game), "--data", folderOf(), "--port", port, ...flags);
  const first = await serve(moor, "0");
  const page = await openWorkbench(first.link, /\/admin\//);
  await textsOf(page, ".label .state").toBe("Asleep");
  await page.getByRole("button", { name: "State Asleep", exact: true }).waitFor();
  await first.kill();
  await expectMode(page, "Not connected");

  const awake = { ...moor, "cat.yaml": "behaviour: cat\nstates: { Awake: }" };
  await serve(awake, new URL(first.url).port);
  await expectMode(page, "Live");
  await textsOf(page, ".label .state").toBe("Awake");
  await page.getByRole("button", { name: "State Awake", exact: true }).waitFor();
});

async function dragView(page: Page, pixels: number): Promise<void> {
  const { x = 0, y = 0, height = 0 } = (await page.locator("#view").boundingBox()) ?? {};
  await page.mouse.move(x + 10, y + height - 20);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(x + 10 + pixels, y + height - 20, { steps: 2 });
  await page.mouse.up({ button: "right" });
}

test.for([
  ["3D", moor],
  ["2D", tiledMoor],
] as const)(
  "in %s, a far entity is found and followed until the camera is panned",
  async ([, game]) => {
    const server = await startServer(folderOf(game));
    await server.admin("/pause", {});
    const page = await openWorkbench(server.link);
    await choose(page, "cat");
    await textsOf(page, ".label .kind").toBe("cat");
    await page.getByRole("searchbox", { name: "Find an entity" }).fill("brood");
    await textsOf(page, ".entities b").toMatch(/^hermit \d+$/);
    await choose(page, "hermit");
    await textsOf(page, ".label:visible .kind").toBe("hermit");
    const hermit = await entityOf(page, ".label[data-kind=hermit]");

    // The server's view goes with the camera, so the hermit is left behind.
    const follow = page.getByRole("button", { name: "Follow entity" });
    await dragView(page, 900);
    await expect.poll(() => follow.getAttribute("aria-pressed")).toBe("false");
    await expect.poll(() => isDrawn(page, `entity ${hermit}`)).toBe(false);
    await follow.dispatchEvent("click");
    await textsOf(page, ".label:visible .kind").toBe("hermit");
  },
);

test("the game's HUD fits the view beside the workbench, and can be hidden", async () => {
  const server = await startServer(join(root, "examples/dungeon"));
  const page = await openPage(server.link, { width: 1280, height: 720 });
  await play(page);
  await page.locator("#game").getByLabel("name").fill("W".repeat(24));
  await page.keyboard.press("Enter");
  await textsOf(page, "#notices").toContain("press ready");
  await page.locator("#player").waitFor();
  await expect.poll(() => hudFaults(page)).toEqual([]);
  await toggleOverlay(page, "HUD");
  await page.locator("#hud").waitFor({ state: "hidden" });
});

test("the panes keep their sizes over a refresh, and the canvas can have most of the window", async () => {
  const page = await openWorkbench((await startServer(folderOf(moor))).link);
  const widthOf = (selector: string) =>
    expect.poll(async () => (await page.locator(selector).boundingBox())?.width);
  await page.mouse.move(300, 200);
  await page.mouse.down();
  await page.mouse.move(400, 200);
  await page.mouse.up();
  await page.getByRole("separator", { name: "Width of the game" }).press("ArrowLeft");
  await page.reload();
  await widthOf("#game").toBe(380);
  await click(page, /^Canvas$/);
  await widthOf(".canvas-slot").toBeGreaterThan(650);
});
