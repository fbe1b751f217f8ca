// How a served tileset's images are cut into tiles, and the keys of the textures that result.
import type Phaser from "phaser";
import type { TiledTileset } from "../tiled.js";

type Frames = Phaser.Types.Loader.FileTypes.ImageFrameConfig;

/** Phaser makes a tileset of each. */
export interface TileGrid {
  readonly firstGid: number;
  readonly image: string;
  readonly frames: Frames;
  /** Its texture's. Maps share it, but two tilesets may cut one image differently. */
  readonly key: string;
}

function gridOf(firstGid: number, image: string | undefined, frames: Frames): TileGrid[] {
  if (image === undefined) return [];
  const { frameWidth, frameHeight, margin = 0, spacing = 0 } = frames;
  const key = `${image}#${[frameWidth, frameHeight, margin, spacing].join()}`;
  return [{ firstGid, image, frames, key }];
}

/** One for the tileset's image, or one for each image of a collection. */
export function gridsOf(tileset: TiledTileset): TileGrid[] {
  const { firstgid, image, tilewidth, tileheight, margin, spacing, tiles } = tileset;
  return [
    ...gridOf(firstgid, image, { frameWidth: tilewidth, frameHeight: tileheight, margin, spacing }),
    ...tiles.flatMap(({ id, image, imagewidth = 0, imageheight = 0 }) =>
      gridOf(firstgid + id, image, { frameWidth: imagewidth, frameHeight: imageheight }),
    ),
  ];
}
