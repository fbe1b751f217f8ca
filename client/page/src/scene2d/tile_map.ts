// Fetches a level's tile map with its images, and draws its layers.
import {
  isForeground,
  type TiledLayer,
  type TiledMap,
  type TiledTileLayer,
} from "@statecast/client";
import { Box2, Color, Group, SRGBColorSpace, Vector2, Vector3 } from "three";
import { memoise } from "../memoise";
import type { ScrollingCamera } from "./camera";
import { parseColour } from "./colour";
import { fetchJson, fetchPicture } from "./files";
import { cellsOf, imageOf, type LayerContents, objectsOf } from "./layer_contents";
import { MapLayer } from "./map_layer";
import { loadTiles, type PictureSource, type Tiles } from "./tiles";

/** Each image is fetched once. */
function pictureSource(mapUrl: URL): PictureSource {
  const fetchOnce = memoise((image: string) =>
    fetchPicture(new URL(image, mapUrl)).catch(() => undefined),
  );
  const keyed = memoise((colourKey: string | undefined) =>
    memoise(async (image: string) => {
      const picture = await fetchOnce(image);
      if (!picture || colourKey === undefined) return picture;
      return { ...picture, colourKey: new Vector3().copy(parseColour(colourKey)) };
    }),
  );
  return async (image, colourKey) => (image === undefined ? undefined : keyed(colourKey)(image));
}

/**
 * In pixels. Only its tile layers say where an infinite map is. A finite map's layers are all of
 * its size, and one that is shifted, such as a shadow, must not widen it.
 */
function extentOf(map: TiledMap): Box2 {
  const cells = ({ width, height }: TiledMap | TiledTileLayer) =>
    new Box2(new Vector2(), new Vector2(width * map.tilewidth, height * map.tileheight));
  const layers = map.layers.filter((layer) => layer.type === "tilelayer");
  const filled = layers.filter(({ data }) => data.length > 0);
  const boxes = filled.map((layer) =>
    cells(layer).translate(new Vector2(layer.offsetx, layer.offsety)),
  );
  if (boxes.length === 0 || boxes.some((box) => box.equals(cells(map)))) return cells(map);
  return boxes.reduce((extent, box) => extent.union(box));
}

export class TileMap {
  /** In metres, right and down. */
  readonly root = new Group();
  /** In those metres. */
  readonly bounds: Box2;
  readonly tileSize: number;
  readonly background: Color | undefined;
  /** Whether it has nothing to draw, as when it holds only collision shapes. */
  readonly isBlank: boolean;
  /** Whether a tile that it uses has no image. */
  readonly lacksTiles: boolean;

  static async load(url: URL, pixelsPerMetre: number): Promise<TileMap> {
    const map = await fetchJson<TiledMap>(url);
    const pictures = pictureSource(url);
    const tiles = loadTiles(map, pictures);
    const contentsOf = async (layer: TiledLayer): Promise<LayerContents> => {
      if (layer.type === "tilelayer") return cellsOf(layer, map, await tiles);
      if (layer.type === "objectgroup") return objectsOf(layer, await tiles);
      const picture = await pictures(layer.image, layer.transparentcolor);
      return picture ? imageOf(layer, picture) : () => [];
    };
    const parallaxOrigin = new Vector2(map.parallaxoriginx, map.parallaxoriginy);
    const layers = map.layers.map(async (layer, index) => {
      const drawn = new MapLayer(layer, await contentsOf(layer), parallaxOrigin);
      // Entities are at 0.
      drawn.root.renderOrder = isForeground(layer) ? 1 + index : index - map.layers.length;
      return drawn;
    });
    return new TileMap(map, await Promise.all(layers), await tiles, pixelsPerMetre);
  }

  private constructor(
    map: TiledMap,
    private readonly layers: readonly MapLayer[],
    tiles: Tiles,
    private readonly pixelsPerMetre: number,
  ) {
    this.root.name = "tile map";
    this.root.scale.setScalar(1 / pixelsPerMetre);
    for (const { root } of layers) this.root.add(root);
    this.bounds = scaled(extentOf(map), 1 / pixelsPerMetre);
    this.tileSize = Math.min(map.tilewidth, map.tileheight) / pixelsPerMetre;
    this.isBlank = tiles.size === 0 && !map.layers.some((layer) => "image" in layer);
    this.lacksTiles = [...tiles.values()].includes(undefined);
    const colour = map.backgroundcolor === undefined ? undefined : parseColour(map.backgroundcolor);
    this.background = colour && new Color().setRGB(colour.x, colour.y, colour.z, SRGBColorSpace);
  }

  /** `milliseconds` is the time of the tiles' animations. */
  update(camera: ScrollingCamera, milliseconds: number): void {
    const { pixelsPerMetre } = this;
    const view = scaled(camera.view, pixelsPerMetre);
    const snap = (point: Vector2) =>
      camera.snap(point.divideScalar(pixelsPerMetre)).multiplyScalar(pixelsPerMetre);
    for (const layer of this.layers) layer.update(view, milliseconds, snap);
  }

  dispose(): void {
    this.root.removeFromParent();
    for (const layer of this.layers) layer.dispose();
  }
}

const scaled = ({ min, max }: Box2, factor: number) =>
  new Box2(min.clone().multiplyScalar(factor), max.clone().multiplyScalar(factor));
