// Loads the tile map and the sprite sheets that a server has for its game.
import type Phaser from "phaser";
import type { GameInfo } from "../game.js";
import { type CachedMap, tilesetKey } from "./tiled_json.js";

type Loader = Phaser.Loader.LoaderPlugin;

/**
 * Call it in a scene's `preload`, with the URL that the client has. The map's key is
 * `level.tileMap`, and a kind's texture is `kind.sheet`. Those paths change with the files' contents,
 * so after a reload only what differs is fetched.
 */
export function loadAssets({ load }: Phaser.Scene, server: string, game: GameInfo): void {
  const base = new URL(server);
  base.protocol = base.protocol.replace("ws", "http");
  const urlOf = (path: string) => new URL(`.${path}`, base).href;

  const { tileMap } = game.level;
  if (tileMap !== undefined) loadTileMap(load, tileMap, urlOf(tileMap));
  for (const sheet of new Set(game.kinds.map(({ sheet }) => sheet))) {
    if (sheet !== undefined) loadSheet(load, sheet, urlOf(sheet));
  }
}

/** The loader skips a file that is in its cache, and then reports nothing of that file. */
function whenCached(
  load: Loader,
  cache: Phaser.Cache.BaseCache,
  type: string,
  key: string,
  use: (entry: unknown) => void,
): void {
  if (cache.exists(key)) use(cache.get(key));
  else load.once(`filecomplete-${type}-${key}`, () => use(cache.get(key)));
}

function loadSheet(load: Loader, key: string, url: string): void {
  // An atlas takes its key in the JSON cache too, so the file needs another there.
  load.json(url, url);
  whenCached(load, load.cacheManager.json, "json", url, (entry) => {
    const sheet = entry as { meta: { image?: string } };
    if (sheet.meta.image) load.atlas(key, new URL(sheet.meta.image, url).href, sheet);
  });
}

function loadTileMap(load: Loader, key: string, url: string): void {
  const loadTiles = (
    firstGid: number,
    image: string | undefined,
    grid: Phaser.Types.Loader.FileTypes.ImageFrameConfig,
  ) => {
    if (image) load.spritesheet(tilesetKey(key, firstGid), new URL(image, url).href, grid);
  };

  load.tilemapTiledJSON(key, url);
  whenCached(load, load.cacheManager.tilemap, "tilemapJSON", key, (entry) => {
    const { layers, tilesets } = (entry as CachedMap).data;
    for (const { image } of layers) if (image) load.image(image, new URL(image, url).href);
    for (const { firstgid, image, tilewidth, tileheight, margin, spacing, tiles } of tilesets) {
      loadTiles(firstgid, image, {
        frameWidth: tilewidth,
        frameHeight: tileheight,
        margin,
        spacing,
      });
      // Phaser makes a tileset of each image in a collection.
      for (const { id, image, imagewidth, imageheight } of tiles)
        loadTiles(firstgid + id, image, { frameWidth: imagewidth, frameHeight: imageheight });
    }
  });
}
