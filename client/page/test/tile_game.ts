// Tiny tile games for tests. A tile is 2 by 2 pixels, and a metre.
import { png } from "./pixel_art";

/** A view in which the page first draws each of a map's pixels 4 times as wide. */
export const square = { width: 120, height: 120 };
export const firstScale = 4;

/** Gids 1 to 3. The magenta of the margin and the spacing must never show. */
const tiles = {
  firstgid: 1,
  name: "tiles",
  image: "tiles.png",
  imagewidth: 10,
  imageheight: 4,
  tilewidth: 2,
  tileheight: 2,
  margin: 1,
  spacing: 1,
  columns: 3,
  tilecount: 3,
};
const tilesImage = png(`
  MMMMMMMMMM
  MRGMWWMCCM
  MBYMWWMCCM
  MMMMMMMMMM`);
export const [corners, white, cyan] = [1, 2, 3];

export const tileLayer = (name: string, rows: number[][], more: object = {}) => ({
  type: "tilelayer",
  name,
  width: rows[0]?.length,
  height: rows.length,
  data: rows.flat(),
  visible: true,
  opacity: 1,
  ...more,
});

/** It has the size of its first layer. `ofTiles` is added to its first tileset. */
export function mapOf(
  layers: [ReturnType<typeof tileLayer>, ...object[]],
  tilesets: object[] = [],
  ofTiles: object = {},
): string {
  return JSON.stringify({
    type: "map",
    orientation: "orthogonal",
    width: layers[0].width,
    height: layers[0].height,
    tilewidth: 2,
    tileheight: 2,
    backgroundcolor: "#000000",
    tilesets: [{ ...tiles, ...ofTiles }, ...tilesets],
    layers,
  });
}

/** A game whose player cannot be seen, so that only the map is drawn. */
export const mapGame = (map: string, view = "top") => ({
  "game.yaml": `
game: atlas
level: { tiles: { file: map.json, view: ${view} } }
inputs: { move: stick }
kinds: { ghost: { behaviour: ghost.yaml, body: { gravity: 0 }, look: { opacity: 0 } } }
players: { kind: ghost, at: ${view === "top" ? "[1, 0, 1]" : "[1, -2, 0]"} }`,
  "ghost.yaml": `
behaviour: ghost
states: { Roam: { do: { move: { direction: input.move, speed: 12 } } } }`,
  "map.json": map,
  "tiles.png": tilesImage,
});

const frame = (x: number, w: number, h: number, trim: object) => ({
  filename: `${x}`,
  frame: { x, y: 0, w, h },
  spriteSourceSize: { w, h, ...trim },
  sourceSize: { w: 4, h: 4 },
  duration: 100,
});

/** A sheet of frames of 4 by 4 pixels. Each is a tag, and the second is trimmed. */
export const sheetFiles = {
  "sheet.json": JSON.stringify({
    frames: [frame(0, 4, 4, { x: 0, y: 0 }), frame(4, 2, 2, { x: 2, y: 1 })],
    meta: {
      image: "sheet.png",
      size: { w: 6, h: 4 },
      frameTags: ["Stand", "Duck"].map((name, i) => ({
        name,
        from: i,
        to: i,
        direction: "forward",
      })),
    },
  }),
  "sheet.png": png(`
    RRRGYB
    RRR.YY
    RRR.MM
    BBBBMM`),
};
