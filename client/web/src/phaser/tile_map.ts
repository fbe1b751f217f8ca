// Puts the layers of a served map in a scene, where Tiled shows them.
import type Phaser from "phaser";
import type { Level } from "../game.js";
import {
  isForeground,
  type TiledImageLayer,
  type TiledLayer,
  type TiledMap,
  type TiledObjectLayer,
} from "../tiled.js";
import { type CachedMap, parseMap } from "./parse_map.js";

type Tilemap = Phaser.Tilemaps.Tilemap;
type Drawable =
  Phaser.Tilemaps.TilemapLayer | Phaser.GameObjects.Image | Phaser.GameObjects.TileSprite;

/** Beyond the depth of any sprite, which is at most its distance down the map in pixels. */
const foregroundDepth = 1e9;

/**
 * Adds the map that `loadAssets` loaded, if it did load one, and gives the main camera the map's
 * background colour. Whatever has no image is left out.
 */
export function addTileMap(scene: Phaser.Scene, { tileMap }: Level): Tilemap | undefined {
  if (tileMap === undefined || !scene.cache.tilemap.exists(tileMap)) return undefined;
  const { data } = scene.cache.tilemap.get(tileMap) as CachedMap;
  const map = parseMap(scene, tileMap);
  if (data.backgroundcolor) scene.cameras.main.setBackgroundColor(rgbOf(data.backgroundcolor));

  // Phaser has a list for each type of layer, so only the JSON has their order.
  let [tileLayers, objectLayers] = [0, 0];
  const add = (layer: TiledLayer) => {
    if (layer.type === "tilelayer") return addTiles(map, tileLayers++);
    if (layer.type === "objectgroup") return addObjects(map, objectLayers++, layer);
    return addImage(map, layer);
  };
  for (const layer of data.layers) {
    for (const part of add(layer)) style(part, layer, data);
  }
  return map;
}

const rgbOf = (colour: string) => parseInt(colour.slice(-6), 16);

function addTiles(map: Tilemap, index: number): Drawable[] {
  const { tilesets } = map;
  const layer = map.createLayer(index, tilesets) as Phaser.Tilemaps.TilemapLayer;
  // A large tile must still be drawn when its own cell is out of view.
  const largest = Math.max(0, ...tilesets.flatMap((set) => [set.tileWidth, set.tileHeight]));
  layer.setCullPadding(Math.ceil(largest / map.tileWidth), Math.ceil(largest / map.tileHeight));
  return [layer];
}

function addObjects(map: Tilemap, index: number, { draworder }: TiledObjectLayer): Drawable[] {
  const objects = [...(map.objects[index]?.objects ?? [])];
  if (draworder !== "index") objects.sort((a, b) => (a.y ?? 0) - (b.y ?? 0));
  return objects.flatMap((object) => {
    const { gid = 0, x = 0, y = 0, width = 0, height = 0 } = object;
    const tileset = map.tilesets.find((candidate) => candidate.containsTileIndex(gid));
    if (!tileset?.image) return [];
    return map.scene.add
      .image(x, y, tileset.image, gid - tileset.firstgid)
      .setOrigin(0, 1)
      .setDisplaySize(width, height)
      .setAngle(object.rotation)
      .setFlip(object.flippedHorizontal ?? false, object.flippedVertical ?? false);
  });
}

function addImage(map: Tilemap, layer: TiledImageLayer): Drawable[] {
  const { scene } = map;
  const { image, offsetx, offsety } = layer;
  if (!image || !scene.textures.exists(image)) return [];
  const screen = Math.max(scene.scale.width, scene.scale.height);
  /** A repeating image covers the map and a screen more. An infinite map may start before zero. */
  const span = (repeats: boolean, at: number, size: number, edges: number[]) => {
    if (!repeats) return { start: at, length: size };
    const start = at - Math.ceil((at - Math.min(0, ...edges) + screen) / size) * size;
    return { start, length: Math.max(...edges) + screen - start };
  };
  const { width, height } = scene.textures.getFrame(image);
  const xs = map.layers.flatMap(({ x, widthInPixels }) => [x, x + widthInPixels]);
  const ys = map.layers.flatMap(({ y, heightInPixels }) => [y, y + heightInPixels]);
  const across = span(layer.repeatx, offsetx, width, [map.widthInPixels, ...xs]);
  const down = span(layer.repeaty, offsety, height, [map.heightInPixels, ...ys]);
  const picture = scene.add.tileSprite(across.start, down.start, across.length, down.length, image);
  return [picture.setOrigin(0)];
}

function style(part: Drawable, layer: TiledLayer, map: TiledMap): void {
  const { opacity, tintcolor, parallaxx, parallaxy } = layer;
  part.setDepth(isForeground(layer) ? foregroundDepth : -foregroundDepth);
  part.setAlpha(opacity);
  if (tintcolor) part.setTint(rgbOf(tintcolor));
  // Tiled measures parallax from the middle of the view, and Phaser from its top left.
  const { width, height } = part.scene.cameras.main;
  part.setScrollFactor(parallaxx, parallaxy);
  part.x += (1 - parallaxx) * (width / 2 - map.parallaxoriginx);
  part.y += (1 - parallaxy) * (height / 2 - map.parallaxoriginy);
}
