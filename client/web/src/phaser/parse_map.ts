// Makes Phaser's Tilemap from a served map, with whichever of its images did load.
import type Phaser from "phaser";
import { type TiledMap, tileIdOf } from "../tiled.js";
import { gridsOf } from "./tile_grids.js";

/** An entry of Phaser's cache of tile maps. */
export interface CachedMap {
  readonly data: TiledMap;
}

/** A grid whose image did load. */
interface Source {
  readonly texture: Phaser.Textures.Texture;
  readonly offset: { readonly x: number; readonly y: number };
}

/** Each tileset of the result has its texture. */
export function parseMap(scene: Phaser.Scene, key: string): Phaser.Tilemaps.Tilemap {
  const cached = scene.cache.tilemap.get(key) as CachedMap;
  const sources = sourcesOf(scene, cached.data);
  // Phaser parses only from its cache.
  const scratch = `${key}#loaded`;
  scene.cache.tilemap.add(scratch, { ...cached, data: loadedPart(cached.data, sources) });
  const map = scene.make.tilemap({ key: scratch, insertNull: true });
  scene.cache.tilemap.remove(scratch);

  for (const tileset of map.tilesets) {
    const source = sources.get(tileset.firstgid);
    if (!source) continue;
    tileset.setImage(source.texture);
    // Tiled adds the offset to a cell's bottom left. Phaser subtracts it from the top left.
    const { x, y } = source.offset;
    tileset.tileOffset.set(-x, tileset.tileHeight - map.tileHeight - y);
  }
  return map;
}

/** By first gid. */
function sourcesOf({ textures }: Phaser.Scene, { tilesets }: TiledMap): Map<number, Source> {
  const sources = new Map<number, Source>();
  for (const tileset of tilesets) {
    for (const { firstGid, key } of gridsOf(tileset).filter(({ key }) => textures.exists(key)))
      sources.set(firstGid, { texture: textures.get(key), offset: tileset.tileoffset });
  }
  return sources;
}

/** Phaser's parser throws on a tile that lies in no image, so those tiles are left out. */
function loadedPart(map: TiledMap, sources: ReadonlyMap<number, Source>): TiledMap {
  const gids = new Set<number>();
  for (const [firstGid, { texture }] of sources)
    for (const frame of texture.getFrameNames()) gids.add(firstGid + Number(frame));

  const tilesets = map.tilesets.flatMap((tileset) => {
    const { firstgid, image, tiles } = tileset;
    if (!image) return { ...tileset, tiles: tiles.filter(({ id }) => sources.has(firstgid + id)) };
    // An old map may not give its images' sizes.
    const size = sources.get(firstgid)?.texture.getSourceImage();
    return size ? { ...tileset, imagewidth: size.width, imageheight: size.height } : [];
  });
  const layers = map.layers.map((layer) =>
    layer.type === "tilelayer"
      ? { ...layer, data: layer.data.map((gid) => (gids.has(tileIdOf(gid)) ? gid : 0)) }
      : layer,
  );
  return { ...map, tilesets, layers };
}
