// Loads the tile map and the sprite sheets that a server has for its game.
import type Phaser from "phaser";
import type { GameInfo } from "../game.js";
import { supersede } from "./eviction.js";
import type { CachedMap } from "./parse_map.js";
import { gridsOf } from "./tile_grids.js";

type Loader = Phaser.Loader.LoaderPlugin;
type Keep = ReturnType<typeof supersede>;

/**
 * Call it in a scene's `preload`, with the URL that the client has. The map's key is
 * `level.tileMap`, and a kind's texture is `kind.sheet`. Those paths change with the files' contents,
 * so after a reload only what differs is fetched, and what it replaces is freed.
 */
export function loadAssets(scene: Phaser.Scene, server: string, game: GameInfo): void {
  const base = new URL(server);
  base.protocol = base.protocol.replace("ws", "http");
  const urlOf = (path: string) => new URL(`.${path}`, base).href;

  const keep = supersede(scene);
  const { tileMap } = game.level;
  if (tileMap !== undefined) loadTileMap(scene.load, keep, tileMap, urlOf(tileMap));
  for (const sheet of new Set(game.kinds.map(({ sheet }) => sheet))) {
    if (sheet !== undefined) loadSheet(scene.load, keep, sheet, urlOf(sheet));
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

function loadSheet(load: Loader, keep: Keep, key: string, url: string): void {
  // An atlas takes its key in the JSON cache too, so the file needs another there.
  load.json(keep(url), url);
  whenCached(load, load.cacheManager.json, "json", url, (entry) => {
    const sheet = entry as { meta: { image?: string } };
    if (sheet.meta.image) load.atlas(keep(key), new URL(sheet.meta.image, url).href, sheet);
  });
}

function loadTileMap(load: Loader, keep: Keep, key: string, url: string): void {
  load.tilemapTiledJSON(keep(key), url);
  whenCached(load, load.cacheManager.tilemap, "tilemapJSON", key, (entry) => {
    const { layers, tilesets } = (entry as CachedMap).data;
    for (const { image } of layers.filter((layer) => layer.type === "imagelayer"))
      if (image) load.image(keep(image), new URL(image, url).href);
    for (const grid of tilesets.flatMap(gridsOf))
      load.spritesheet(keep(grid.key), new URL(grid.image, url).href, grid.frames);
  });
}
