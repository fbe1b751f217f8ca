// Finds the picture, the place in it and the animation of each tile that a map uses.
import { type TiledMap, type TiledTileset, tileIdOf } from "@statecast/client";
import { Vector2 } from "three";
import { memoise } from "../memoise";
import type { Picture } from "./files";
import type { Rectangle } from "./quads";

/** Gives nothing for an image that cannot be had. */
export type PictureSource = (
  image: string | undefined,
  colourKey: string | undefined,
) => Promise<Picture | undefined>;

export interface TileImage {
  readonly picture: Picture;
  readonly source: Rectangle;
}

export interface AnimatedImage extends TileImage {
  /** Each frame, with the milliseconds from the animation's start to that frame's end. */
  readonly frames: readonly (TileImage & { readonly end: number })[];
}

export interface Tile extends AnimatedImage {
  /** Pixels, in a tile layer. */
  readonly size: Vector2;
  /** Pixels of its image by which it is drawn from its place. */
  readonly offset: Vector2;
}

/** By gid, without the flips. A tile whose image is missing is undefined. */
export type Tiles = ReadonlyMap<number, Tile | undefined>;

export function imageAt(tile: AnimatedImage, milliseconds: number): TileImage {
  const length = tile.frames.at(-1)?.end ?? 0;
  return tile.frames.find(({ end }) => milliseconds % length < end) ?? tile;
}

function usedIn({ layers }: TiledMap): Set<number> {
  const used = new Set<number>();
  for (const layer of layers) {
    if (layer.type === "tilelayer") for (const gid of layer.data) used.add(tileIdOf(gid));
    if (layer.type === "objectgroup") for (const { gid } of layer.objects) used.add(tileIdOf(gid));
  }
  used.delete(0);
  return used;
}

/** Gives the tileset's tiles, by their ids within it. */
function tileLoader(map: TiledMap, tileset: TiledTileset, fetchPicture: PictureSource) {
  const { tilewidth, tileheight, tileoffset, margin, spacing, columns } = tileset;
  const listed = new Map(tileset.tiles.map((tile) => [tile.id, tile]));

  async function imageOf(id: number): Promise<TileImage | undefined> {
    const own = listed.get(id);
    const picture = await fetchPicture(own?.image ?? tileset.image, tileset.transparentcolor);
    if (!picture) return undefined;
    if (own?.image !== undefined) {
      const { x = 0, y = 0, width = picture.width, height = picture.height } = own;
      return { picture, source: { x, y, width, height } };
    }
    const across =
      columns || Math.floor((picture.width - margin + spacing) / (tilewidth + spacing));
    const x = margin + (id % across) * (tilewidth + spacing);
    const y = margin + Math.floor(id / across) * (tileheight + spacing);
    const isInside = x < picture.width && y < picture.height;
    return isInside
      ? { picture, source: { x, y, width: tilewidth, height: tileheight } }
      : undefined;
  }

  return async (id: number): Promise<Tile | undefined> => {
    const animation = listed.get(id)?.animation ?? [];
    const [image, ...images] = await Promise.all(
      [id, ...animation.map(({ tileid }) => tileid)].map(imageOf),
    );
    if (!image) return undefined;
    let end = 0;
    const frames = animation.map(({ duration }, i) => ({
      ...(images[i] ?? image),
      end: (end += duration),
    }));
    const size =
      tileset.tilerendersize === "grid"
        ? new Vector2(map.tilewidth, map.tileheight)
        : new Vector2(image.source.width, image.source.height);
    return { ...image, size, offset: new Vector2(tileoffset.x, tileoffset.y), frames };
  };
}

/** It fetches only the images that the map's layers show. */
export async function loadTiles(map: TiledMap, fetchPicture: PictureSource): Promise<Tiles> {
  const lastFirst = [...map.tilesets].sort((a, b) => b.firstgid - a.firstgid);
  const loaderOf = memoise((tileset: TiledTileset) => tileLoader(map, tileset, fetchPicture));
  const entries = [...usedIn(map)].map(async (gid) => {
    const tileset = lastFirst.find(({ firstgid }) => firstgid <= gid);
    return [gid, tileset && (await loaderOf(tileset)(gid - tileset.firstgid))] as const;
  });
  return new Map(await Promise.all(entries));
}
