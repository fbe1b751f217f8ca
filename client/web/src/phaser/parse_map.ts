// Makes Phaser's Tilemap from a served map, with whichever of its images did load.
import type Phaser from "phaser";
import { type CachedMap, type TiledMap, tilesetKey } from "./tiled_json.js";

/** The bits above these flip the tile. */
const gidMask = 0x0fffffff;

/** Each tileset of the result has its texture. */
export function parseMap(scene: Phaser.Scene, key: string): Phaser.Tilemaps.Tilemap {
  const cached = scene.cache.tilemap.get(key) as CachedMap;
  // Phaser parses only from its cache.
  const scratch = `${key}#loaded`;
  scene.cache.tilemap.add(scratch, { ...cached, data: loadedPart(scene, key, cached.data) });
  const map = scene.make.tilemap({ key: scratch, insertNull: true });
  scene.cache.tilemap.remove(scratch);

  for (const tileset of map.tilesets) {
    tileset.setImage(scene.textures.get(tilesetKey(key, tileset.firstgid)));
    const source = cached.data.tilesets.filter(({ firstgid }) => firstgid <= tileset.firstgid);
    const { x, y } = source.at(-1)?.tileoffset ?? { x: 0, y: 0 };
    // Tiled adds the offset to a cell's bottom left. Phaser subtracts it from the top left.
    tileset.tileOffset.set(-x, tileset.tileHeight - map.tileHeight - y);
  }
  return map;
}

/** Phaser's parser throws on a tile that lies in no image, so those tiles are left out. */
function loadedPart({ textures }: Phaser.Scene, key: string, map: TiledMap): TiledMap {
  const gids = new Set<number>();
  const take = (firstGid: number) => {
    if (!textures.exists(tilesetKey(key, firstGid))) return undefined;
    const texture = textures.get(tilesetKey(key, firstGid));
    for (const frame of texture.getFrameNames()) gids.add(firstGid + Number(frame));
    // An old map may not give its images' sizes.
    const { width, height } = texture.getSourceImage();
    return { imagewidth: width, imageheight: height };
  };

  const tilesets = map.tilesets.flatMap((tileset) => {
    const { firstgid, image, tiles } = tileset;
    if (image) {
      const size = take(firstgid);
      return size ? { ...tileset, ...size } : [];
    }
    return { ...tileset, tiles: tiles.filter(({ id }) => take(firstgid + id)) };
  });
  const layers = map.layers.map((layer) => ({
    ...layer,
    data: layer.data?.map((gid) => (gids.has(gid & gidMask) ? gid : 0)),
  }));
  return { ...map, tilesets, layers };
}
