// What Phaser draws of the map and the sheets that a real server gives it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type Phaser from "phaser";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { folderOf, startReplay, startServer } from "../../page/test/server";
import { Client, type GameInfo } from "../src";
import { openPhaser, type PhaserGlobals } from "./phaser_page";

declare const adapter: PhaserGlobals["adapter"];
declare const scene: PhaserGlobals["scene"];

const tileset = (firstgid: number, name: string, height: number, more = "") => `
  <tileset firstgid="${firstgid}" name="${name}" tilewidth="8" tileheight="${height}" tilecount="1" columns="1">
    ${more}<image source="${name}.png" width="8" height="${height}"/>
  </tileset>`;

/** Its one row of tiles lies 32 pixels down. */
const tiles = (attributes: string, gids: string, more = "") => `
  <layer ${attributes} width="8" height="1" offsety="32">
    ${more}<data encoding="csv">${gids}</data>
  </layer>`;

const foreground =
  '<properties><property name="foreground" type="bool" value="true"/></properties>';
const frame = { x: 0, y: 0, w: 8, h: 8 };

const texts = {
  "game.yaml": `
game: gallery
level: { tiles: { file: map.tmx, view: side } }
kinds: { statue: statue.yaml, ghost: ghost.yaml }
players: { kind: ghost }`,
  "ghost.yaml": "behaviour: ghost",
  "statue.yaml": `
behaviour: statue
animator: { sheet: statue.json, layers: { Base: { states: { Stand: {} } } } }`,
  "statue.json": JSON.stringify({
    frames: { "statue 0.aseprite": { frame, duration: 100 } },
    meta: { image: "white.png", frameTags: [{ name: "Stand", from: 0, to: 0 }] },
  }),
  "map.tmx": `
<map orientation="orthogonal" width="8" height="1" tilewidth="8" tileheight="8" backgroundcolor="#000080">
  ${tileset(1, "red", 8)}
  ${tileset(2, "lime", 16, '<tileoffset x="4" y="-2"/>')}
  ${tileset(3, "missing", 8)}
  <tileset firstgid="4" name="collection" tilewidth="8" tileheight="8" tilecount="1" columns="0">
    <tile id="2"><image source="white.png" width="8" height="8"/></tile>
  </tileset>
  ${tiles('name="twin"', "1,1,0,2,0,3,0,0")}
  ${tiles('name="front"', "0,0,0,0,0,0,0,1", foreground)}
  <imagelayer name="band" offsetx="3" repeatx="1"><image source="red.png"/></imagelayer>
  <imagelayer name="moon" offsety="10" parallaxx="0.5"><image source="white.png"/></imagelayer>
  ${tiles('name="twin" tintcolor="#0000ff"', "0,6,0,0,0,0,0,0")}
  <objectgroup name="props">
    <object id="1" gid="6" x="8" y="60" width="24" height="4"/>
    <object id="2" gid="1" x="8" y="58" width="8" height="8"/>
  </objectgroup>
</map>`,
};

async function galleryFolder(page: Page): Promise<string> {
  const png = async (colour: string, height: number) => {
    const url = await page.evaluate(
      ({ colour, height }) => {
        const canvas = Object.assign(document.createElement("canvas"), { width: 8, height });
        Object.assign(canvas.getContext("2d") ?? {}, { fillStyle: colour });
        canvas.getContext("2d")?.fillRect(0, 0, 8, height);
        return canvas.toDataURL();
      },
      { colour, height },
    );
    return Buffer.from(url.slice(url.indexOf(",")), "base64");
  };
  return folderOf({
    ...texts,
    "red.png": await png("red", 8),
    "lime.png": await png("lime", 16),
    "white.png": await png("white", 8),
  });
}

async function gameAt(url: string): Promise<GameInfo> {
  const client = new Client(url, {}, { WebSocket });
  await expect.poll(() => (client.update(), client.game)).toBeDefined();
  const { game } = client;
  client.close();
  if (!game) throw new Error("the client has no game");
  return game;
}

/** Restarts the scene with the game's art, and says which parts it got. Statues stand at y = 40. */
function draw(page: Page, url: string, game: GameInfo) {
  return page.evaluate(
    ({ url, game }) =>
      new Promise((resolve) => {
        const preload = () => adapter.loadAssets(scene, url, game);
        const create = () => {
          const [left, right] = [52, 60].map((x) =>
            adapter.addPuppet(scene, game, "statue")?.sprite.setPosition(x, 40),
          );
          const map = adapter.addTileMap(scene, game.level);
          const ghost = adapter.addPuppet(scene, game, "ghost");
          resolve({ map: Boolean(map), statues: Boolean(left && right), ghost: Boolean(ghost) });
        };
        Object.assign(scene, { preload, create }).scene.restart();
      }),
    { url, game },
  );
}

function colourAt(page: Page, x: number, y: number): Promise<number> {
  return page.evaluate(
    ({ x, y }) =>
      new Promise((resolve) => {
        scene.renderer.snapshotPixel(x, y, (pixel) =>
          resolve((pixel as Phaser.Display.Color).color),
        );
      }),
    { x, y },
  );
}

const [red, lime, blue, white, navy] = [0xff0000, 0x00ff00, 0x0000ff, 0xffffff, 0x000080];
const expected: [what: string, x: number, y: number, colour: number][] = [
  ["a tile", 4, 36, red],
  ["a tinted tile of a collection, over an earlier layer", 12, 36, blue],
  ["the top right of a tall tile with an offset", 34, 23, lime],
  ["the cell of that tile", 25, 39, navy],
  ["a tile whose image is missing", 44, 36, navy],
  ["a sprite", 52, 36, white],
  ["the foreground, over a sprite", 60, 36, red],
  ["a repeating image, before its offset", 1, 4, red],
  ["a repeating image, further on", 62, 4, red],
  ["an image with parallax", 20, 14, white],
  ["a stretched tile object", 30, 58, white],
  ["above that object", 30, 54, navy],
  ["that object, over one that is higher up the map", 12, 57, white],
];

test("each part of a map is drawn where Tiled has it, and again from the cache", async () => {
  const page = await openPhaser();
  const { url } = await startServer(await galleryFolder(page));
  const game = await gameAt(url);
  const drawAndLook = async (server: string) => {
    expect(await draw(page, server, game)).toEqual({ map: true, statues: true, ghost: false });
    for (const [what, x, y, colour] of expected)
      expect.soft(await colourAt(page, x, y), what).toBe(colour);
  };
  await drawAndLook(`${url.replace("http", "ws")}/play`);
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await drawAndLook(url);
  expect(requests).toEqual([]);
});

/** Serves the gallery with --watch, and draws it. `save` replaces a file, and draws the reload. */
async function watchGallery() {
  const page = await openPhaser();
  const folder = await galleryFolder(page);
  const { url } = await startServer(folder, "--watch");
  const client = new Client(url, {}, { WebSocket });
  onTestFinished(() => client.close());
  const drawNext = async () => {
    const last = client.game;
    await expect.poll(() => (client.update(), client.game)).not.toBe(last);
    return client.game && draw(page, url, client.game);
  };
  await drawNext();
  const save = (name: string, content: string | Buffer) => {
    writeFileSync(join(folder, name), content);
    return drawNext();
  };
  return { page, save, read: (name: string) => readFileSync(join(folder, name)) };
}

const cacheSizes = (page: Page) =>
  page.evaluate(() => ({
    textures: scene.textures.getTextureKeys().length,
    maps: scene.cache.tilemap.getKeys().length,
    json: scene.cache.json.getKeys().length,
  }));

const mapWith = (from: string, to: string) => texts["map.tmx"].replace(from, to);

test("a saved map is fetched without its images, and takes the old one's place", async () => {
  const { page, save } = await watchGallery();
  const before = await cacheSizes(page);
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await save("map.tmx", mapWith("1,1,0,2", "0,1,1,2"));
  expect([await colourAt(page, 4, 36), await colourAt(page, 20, 36)]).toEqual([navy, red]);
  expect(requests).toEqual([expect.stringMatching(/\.json$/)]);
  expect(await cacheSizes(page)).toEqual(before);
});

test("a saved image takes the old one's place, in the map and in a sheet", async () => {
  const { page, save, read } = await watchGallery();
  const before = await cacheSizes(page);
  await save("white.png", read("lime.png"));
  expect([await colourAt(page, 20, 14), await colourAt(page, 52, 36)]).toEqual([lime, lime]);
  expect(await cacheSizes(page)).toEqual(before);
});

test("an old texture stays for as long as another scene shows it", async () => {
  const { page, save, read } = await watchGallery();
  const before = await cacheSizes(page);
  await page.evaluate(() => {
    const statue = scene.children.getFirst("type", "Sprite") as Phaser.GameObjects.Sprite;
    const hud = scene.scene.add("hud", {}, true);
    hud?.add.container(4, 24, [hud.add.image(0, 0, statue.texture.key, 0)]);
  });
  await save("white.png", read("lime.png"));
  expect([await colourAt(page, 4, 24), await colourAt(page, 52, 36)]).toEqual([white, lime]);
  await page.evaluate(() => void scene.scene.remove("hud"));
  await save("map.tmx", mapWith("1,1,0,2", "0,1,1,2"));
  expect(await cacheSizes(page)).toEqual(before);
});

test("an old sheet stays for an animation that has its frames", async () => {
  const { page, save, read } = await watchGallery();
  const sheet = await page.evaluate(() => {
    const { texture } = scene.children.getFirst("type", "Sprite") as Phaser.GameObjects.Sprite;
    scene.anims.create({ key: "pose", frames: [{ key: texture.key, frame: 0 }] });
    return texture.key;
  });
  await save("white.png", read("lime.png"));
  expect(await page.evaluate((sheet) => scene.textures.exists(sheet), sheet)).toBe(true);
});

test("a map is drawn when it uses only some of its tilesets, or none", async () => {
  const { page, save } = await watchGallery();
  const [head] = texts["map.tmx"].split("<layer");
  const saveRow = (gids: string) => save("map.tmx", `${head}${tiles('name="row"', gids)}</map>`);
  await saveRow("6,0,0,2,0,0,0,0");
  expect([await colourAt(page, 4, 36), await colourAt(page, 34, 23)]).toEqual([white, lime]);
  expect(await saveRow("0,0,0,0,0,0,0,0")).toMatchObject({ map: true });
  expect([await colourAt(page, 4, 36), await colourAt(page, 52, 36)]).toEqual([navy, white]);
});

test("a replay serves no art, so nothing is added", async () => {
  const page = await openPhaser();
  const { url } = await startReplay(await galleryFolder(page), 30);
  const drawn = await draw(page, url, await gameAt(url));
  expect(drawn).toEqual({ map: false, statues: false, ghost: false });
});
