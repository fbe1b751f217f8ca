// What each type of a map's layer has within an area. Lengths are in the layer's own pixels.
import {
  type TiledImageLayer,
  type TiledMap,
  type TiledObjectLayer,
  type TiledTileLayer,
  tileIdOf,
} from "@statecast/client";
import { Box2, MathUtils, Vector2 } from "three";
import type { Picture } from "./files";
import { flips, type Quad } from "./quads";
import type { AnimatedImage, Tile, Tiles } from "./tiles";

export interface Placement extends Omit<Quad, "source"> {
  readonly tile: AnimatedImage;
  /** Whether it may reach beyond a cell of its own, so that its place in the order matters. */
  readonly overlaps: boolean;
}

/** Gives all that may show in the area, in drawing order. */
export type LayerContents = (area: Box2) => Placement[];

/** The whole numbers from `first` to `last` that are below `count` and not negative. */
function indices(first: number, last: number, count: number, isReversed: boolean): number[] {
  const [from, to] = [Math.max(Math.floor(first), 0), Math.min(Math.floor(last), count - 1)];
  return Array.from({ length: to - from + 1 }, (_, i) => (isReversed ? to - i : from + i));
}

/** A tile's offset is stretched with the tile. */
const offsetAt = ({ offset, source }: Tile, size: Vector2) =>
  new Vector2((offset.x * size.x) / source.width, (offset.y * size.y) / source.height);

/** A tile stands on the bottom left corner of its cell, whatever its size. */
export function cellsOf(layer: TiledTileLayer, map: TiledMap, tiles: Tiles): LayerContents {
  const { tilewidth, tileheight, renderorder } = map;
  const cell = new Vector2(tilewidth, tileheight);
  let overhang = 0;
  for (const tile of tiles.values()) {
    if (!tile) continue;
    const excess = Math.max(tile.size.x, tile.size.y) - Math.min(tilewidth, tileheight);
    overhang = Math.max(overhang, Math.max(excess, 0) + offsetAt(tile, tile.size).length());
  }

  return (area) => {
    const { min, max } = area.clone().expandByScalar(overhang);
    min.divide(cell);
    max.divide(cell);
    const columns = indices(min.x, max.x, layer.width, renderorder.startsWith("left"));
    const placements: Placement[] = [];
    for (const row of indices(min.y, max.y, layer.height, renderorder.endsWith("up"))) {
      for (const column of columns) {
        const gid = layer.data[row * layer.width + column] ?? 0;
        const tile = tiles.get(tileIdOf(gid));
        if (!tile) continue;
        const { size } = tile;
        const offset = offsetAt(tile, size);
        const [width, height] = gid & flips.diagonal ? [size.y, size.x] : [size.x, size.y];
        placements.push({
          tile,
          x: column * tilewidth + offset.x,
          y: (row + 1) * tileheight - height + offset.y,
          width,
          height,
          flipped: gid,
          overlaps: width > tilewidth || height > tileheight || offset.x !== 0 || offset.y !== 0,
        });
      }
    }
    return placements;
  };
}

export function objectsOf(layer: TiledObjectLayer, tiles: Tiles): LayerContents {
  const ordered = [...layer.objects];
  if (layer.draworder !== "index") ordered.sort((a, b) => a.y - b.y);
  const objects = ordered.flatMap(({ gid, x, y, rotation, ...size }) => {
    const tile = tiles.get(tileIdOf(gid));
    if (!tile) return [];
    const [width, height] = [size.width || tile.size.x, size.height || tile.size.y];
    const shift = offsetAt(tile, new Vector2(width, height));
    const pivot = new Vector2(x, y);
    const placement: Placement = {
      tile,
      x: x + shift.x,
      y: y + shift.y - height,
      width,
      height,
      flipped: gid,
      rotation: { angle: MathUtils.degToRad(rotation), pivot },
      overlaps: true,
    };
    return [{ placement, pivot, reach: Math.hypot(width, height) + shift.length() }];
  });
  return (area) =>
    objects
      .filter(({ pivot, reach }) => area.distanceToPoint(pivot) <= reach)
      .map(({ placement }) => placement);
}

export function imageOf({ repeatx, repeaty }: TiledImageLayer, picture: Picture): LayerContents {
  return ({ min, max }) => {
    const source = {
      ...(repeatx ? { x: min.x, width: max.x - min.x } : { x: 0, width: picture.width }),
      ...(repeaty ? { y: min.y, height: max.y - min.y } : { y: 0, height: picture.height }),
    };
    const tile = { picture, source, frames: [] };
    return [{ ...source, tile, overlaps: true }];
  };
}
