// The part of Tiled's JSON that the server serves. Lengths are in pixels, right and down.
import { Vector4 } from "three";

export interface TiledMap {
  readonly width: number;
  readonly height: number;
  readonly tilewidth: number;
  readonly tileheight: number;
  readonly renderorder?: "right-down" | "right-up" | "left-down" | "left-up";
  readonly backgroundcolor?: string;
  readonly parallaxoriginx?: number;
  readonly parallaxoriginy?: number;
  readonly tilesets: readonly TiledTileset[];
  /** In drawing order. */
  readonly layers: readonly TiledLayer[];
}

/** It has one image with a grid of tiles, or else an image for each of its `tiles`. */
export interface TiledTileset {
  readonly firstgid: number;
  readonly tilewidth: number;
  readonly tileheight: number;
  /** Relative to the map, as is every image. Absent if the file is missing. */
  readonly image?: string;
  readonly columns?: number;
  readonly margin?: number;
  readonly spacing?: number;
  readonly tileoffset?: { readonly x: number; readonly y: number };
  readonly transparentcolor?: string;
  /** With "grid", tile layers stretch its tiles to their cells. */
  readonly tilerendersize?: "tile" | "grid";
  readonly tiles?: readonly TiledTile[];
}

export interface TiledTile {
  readonly id: number;
  readonly image?: string;
  /** The part of its own image that it shows, if not all. */
  readonly x?: number;
  readonly y?: number;
  readonly width?: number;
  readonly height?: number;
  /** Durations are in milliseconds. */
  readonly animation?: readonly { readonly tileid: number; readonly duration: number }[];
}

interface CommonLayer {
  readonly offsetx?: number;
  readonly offsety?: number;
  readonly parallaxx?: number;
  readonly parallaxy?: number;
  readonly opacity?: number;
  readonly tintcolor?: string;
  readonly properties?: readonly { readonly name: string; readonly value: unknown }[];
}

export interface TileLayer extends CommonLayer {
  readonly type: "tilelayer";
  readonly width: number;
  readonly height: number;
  /** A gid for each cell, row by row. */
  readonly data: readonly number[];
}

export interface ImageLayer extends CommonLayer {
  readonly type: "imagelayer";
  readonly image?: string;
  readonly transparentcolor?: string;
  readonly repeatx?: boolean;
  readonly repeaty?: boolean;
}

export interface ObjectLayer extends CommonLayer {
  readonly type: "objectgroup";
  readonly draworder?: "topdown" | "index";
  readonly objects: readonly TileObject[];
}

export interface TileObject {
  readonly gid: number;
  /** Its bottom left corner, about which it turns. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Degrees clockwise. */
  readonly rotation?: number;
}

export type TiledLayer = TileLayer | ImageLayer | ObjectLayer;

/** A gid without its flips. Zero is no tile. */
export const tileIdOf = (gid: number) => gid & 0x0fffffff;

/** Whether the layer is drawn over entities. */
export const isForeground = ({ properties = [] }: TiledLayer) =>
  properties.some(({ name, value }) => name === "foreground" && value === true);

/** From "#RRGGBB" or "#AARRGGBB" to red, green, blue and alpha, each from 0 to 1. */
export function parseColour(text: string): Vector4 {
  const argb = parseInt(text.replace("#", "").padStart(8, "f"), 16);
  return new Vector4(...[16, 8, 0, 24].map((shift) => ((argb >>> shift) & 255) / 255));
}
