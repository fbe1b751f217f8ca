// Frees the files that the adapter loaded for a game that has since been reloaded or left.
import type Phaser from "phaser";

/** The keys that the adapter has put in each game's caches. Any other is the page's own. */
const loaded = new WeakMap<Phaser.Game, Set<string>>();
/** The keys of each scene's latest load. */
const wanted = new WeakMap<Phaser.Scene, ReadonlySet<string>>();

/**
 * Starts a load that supersedes the scene's last one. The result notes a key as part of it, and
 * returns that key. Once it is complete, whatever no scene wants or shows is freed.
 */
export function supersede(scene: Phaser.Scene): (key: string) => string {
  const { game, load } = scene;
  const [all, latest] = [loaded.get(game) ?? new Set<string>(), new Set<string>()];
  loaded.set(game, all);
  wanted.set(scene, latest);
  load.once("complete", () => evict(game, all));
  return (key) => {
    all.add(key);
    latest.add(key);
    return key;
  };
}

function evict({ scene, anims, textures, cache }: Phaser.Game, keys: Set<string>): void {
  const kept = new Set([
    ...scene.scenes.flatMap((each) => [...(wanted.get(each) ?? [])]),
    ...scene.scenes.flatMap(({ sys }) => sys.displayList.list.flatMap(texturesOf)),
    ...anims.toJSON().anims.flatMap(({ frames }) => frames.map(({ key }) => key)),
  ]);
  for (const key of keys) {
    if (kept.has(key)) continue;
    if (textures.exists(key)) textures.remove(key);
    cache.json.remove(key);
    cache.tilemap.remove(key);
    keys.delete(key);
  }
}

/** Where the types of game object keep what they draw. */
interface Drawing {
  readonly texture?: Phaser.Textures.Texture;
  /** A TileSprite's, in Phaser 3. */
  readonly displayTexture?: Phaser.Textures.Texture;
  readonly tileset?: readonly Phaser.Tilemaps.Tileset[];
  /** The children of a Container or a Layer. */
  readonly list?: readonly object[];
}

function texturesOf(object: object): string[] {
  const { texture, displayTexture, tileset = [], list = [] } = object as Drawing;
  const own = [texture, displayTexture, ...tileset.map(({ image }) => image)];
  return [...own.flatMap((each) => each?.key ?? []), ...list.flatMap(texturesOf)];
}
