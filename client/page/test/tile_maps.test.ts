// The pixels that the page draws for a tile map.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { openPage } from "./browser";
import { enlarged, pictureOf, png } from "./pixel_art";
import { folderOf, startServer } from "./server";
import { corners, cyan, firstScale, mapGame, mapOf, square, tileLayer, white } from "./tile_game";
import { entityOf, gpuObjects, ownLabel, turnWheel } from "./watching";

const [horizontal, vertical, diagonal] = [2 ** 31, 2 ** 30, 2 ** 29];

async function open(files: Parameters<typeof folderOf>[0]): Promise<Page> {
  return openPage((await startServer(folderOf(files))).url, square);
}

const expectPicture = (page: Page, art: string, scale = firstScale) =>
  expect.poll(() => pictureOf(page)).toEqual(enlarged(art, scale));

test.each(["top", "side"])("from the %s, flipped tiles are exact at each zoom", async (view) => {
  const flips = [0, horizontal, vertical, horizontal + vertical];
  const rows = [0, diagonal].map((swap) => flips.map((flip) => corners + flip + swap));
  const page = await open(mapGame(mapOf([tileLayer("floor", rows)]), view));
  const art = `
    RGGRBYYB
    BYYBRGGR
    RBBRGYYG
    GYYGRBBR`;
  await expectPicture(page, art);
  await turnWheel(page, -5);
  await expectPicture(page, art, 7);
  await page.setViewportSize({ width: 131, height: 123 });
  await turnWheel(page, 8);
  await expectPicture(page, art, 3);
  await turnWheel(page, 30);
  await expectPicture(page, art, 1);
});

test("a shrunken tile is the average of its own pixels alone", async () => {
  const checks = { firstgid: 4, name: "checks", image: "checks.png", tilewidth: 2, tileheight: 2 };
  const size = { imagewidth: 4, imageheight: 2, columns: 2, tilecount: 2 };
  const map = mapOf([tileLayer("floor", [[4, 4, 4, 4]])], [{ ...checks, ...size }]);
  const page = await open({ ...mapGame(map), "checks.png": png("W.MM .WMM") });
  await expectPicture(page, "W.W.W.W. .W.W.W.W");
  await page.setViewportSize({ width: 80, height: 80 });
  await turnWheel(page, 30);
  await expectPicture(page, "wwww", 1);
});

test("layers have their offsets, tints, opacity, images, large tiles and objects", async () => {
  const props = {
    firstgid: 4,
    name: "props",
    tilewidth: 3,
    tileheight: 4,
    columns: 0,
    tilecount: 1,
    tileoffset: { x: 1, y: 0 },
    tiles: [{ id: 0, image: "tree.png", imagewidth: 3, imageheight: 4 }],
  };
  const only = (gid: number, column: number) =>
    [0, 1, 2].map((row) => [0, 1, 2, 3, 4, 5].map((i) => (row === 1 && i === column ? gid : 0)));
  const stretched = { id: 1, gid: corners, x: 8, y: 0, width: 4, height: 2, rotation: 90 };
  const layers: Parameters<typeof mapOf>[0] = [
    tileLayer("tree", only(4, 0)),
    tileLayer("tinted", only(white, 2), { tintcolor: "#ff0000", opacity: 0.5, offsetx: 1 }),
    { type: "objectgroup", name: "things", objects: [stretched] },
    {
      type: "imagelayer",
      name: "sign",
      image: "sign.png",
      transparentcolor: "#ff00ff",
      offsetx: 2,
      offsety: 3,
    },
    tileLayer("hidden", only(cyan, 0), { visible: false }),
  ];
  const page = await open({
    ...mapGame(mapOf(layers, [props])),
    "tree.png": png("GGG GGG .Y. .Y."),
    "sign.png": png("MC WW"),
  });
  await expectPicture(
    page,
    `GGG....BR
     GGG....BR
     .Y..rr.YG
     .YC.rr.YG
     .WW......`,
  );
});

test("a tile plays its animation, and stops while the world is paused", async () => {
  const animation = [white, cyan].map((gid) => ({ tileid: gid - 1, duration: 500 }));
  const map = mapOf([tileLayer("floor", [[corners]])], [], { tiles: [{ id: 0, animation }] });
  const server = await startServer(folderOf(mapGame(map)));
  const page = await openPage(server.url, square);
  await expectPicture(page, "CC CC");
  await expectPicture(page, "WW WW");
  const { tick } = await server.admin("/pause", {});
  // At 30 ticks a second, ticks 7 and 22 of each second are in the middle of the two frames.
  await server.admin("/step", { ticks: 37 - (tick % 30) });
  await expect.poll(async () => (await server.admin("")).steps_left).toBe(0);
  await expectPicture(page, "WW WW");
  await server.admin("/step", { ticks: 15 });
  await expectPicture(page, "CC CC");
});

test("the camera follows to the map's edges, and a parallax layer lags behind", async () => {
  const row = (...ends: [number, number]) => [ends[0], ...Array<number>(28).fill(0), ends[1]];
  const stripes = { type: "imagelayer", name: "sky", image: "sky.png", repeatx: true };
  const layers: Parameters<typeof mapOf>[0] = [
    tileLayer("posts", [row(white, cyan), row(0, 0)]),
    { ...stripes, offsety: 2, parallaxx: 0.4 },
  ];
  const page = await open({ ...mapGame(mapOf(layers)), "sky.png": png("RGGGG") });
  // The view is 30 pixels wide. Its middle is at 15, and then at 45, so the sky is 9 and 27 along.
  const [gap, sky] = [".".repeat(28), (stripe: string) => stripe.repeat(6)];
  await expectPicture(page, `WW${gap} WW${gap} ${sky("GGGGR")}`);
  await page.keyboard.down("ArrowRight");
  await expectPicture(page, `${gap}CC ${gap}CC ${sky("GGRGG")}`);
});

test("a map is drawn when it uses only a later tileset, or none", async () => {
  const dot = { firstgid: 9, name: "dot", image: "dot.png", tilewidth: 2, tileheight: 2 };
  const tilesets = [{ ...dot, imagewidth: 2, imageheight: 2, columns: 1, tilecount: 1 }];
  const map = mapOf([tileLayer("floor", [[9, 9]])], tilesets);
  const folder = folderOf({ ...mapGame(map), "dot.png": png("RG BY") });
  const page = await openPage((await startServer(folder, "--watch")).url, square);
  await expectPicture(page, "RGRG BYBY");
  const sign = { type: "imagelayer", name: "sign", image: "dot.png" };
  writeFileSync(join(folder, "map.json"), mapOf([tileLayer("floor", [[0, 0]]), sign], tilesets));
  await expectPicture(page, "RG BY");
});

test("saving the map or its image redraws the live game, and frees the old one", async () => {
  const folder = folderOf(mapGame(mapOf([tileLayer("floor", [[white, cyan]])])));
  const page = await openPage((await startServer(folder, "--watch")).url, square);
  await expectPicture(page, "WWCC WWCC");
  // The player cannot be seen, but it is drawn, and it may come after the map.
  await entityOf(page, ownLabel);
  const before = await gpuObjects(page);
  writeFileSync(join(folder, "map.json"), mapOf([tileLayer("floor", [[cyan, corners]])]));
  await expectPicture(page, "CCRG CCBY");
  writeFileSync(join(folder, "tiles.png"), png("MMMMMMMMMM MYYMWWMBBM MYYMWWMBBM MMMMMMMMMM"));
  await expectPicture(page, "BBYY BBYY");
  expect(await gpuObjects(page)).toEqual(before);
});
