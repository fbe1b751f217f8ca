// The Tiled JSON at a level's `tileMap`, which server/content/tiled/visible_map.cpp writes. It omits
// the fields that only other readers of Tiled's format need. Lengths are in pixels, right and down.

export interface TiledMap {
  /** In cells. */
  readonly width: number;
  readonly height: number;
  readonly tilewidth: number;
  readonly tileheight: number;
  readonly renderorder: "right-down" | "right-up" | "left-down" | "left-up";
  /** "#RRGGBB" or "#AARRGGBB", as is every colour. */
  readonly backgroundcolor?: string;
  readonly parallaxoriginx: number;
  readonly parallaxoriginy: number;
  /** Only those of which a tile is drawn, so there may be none, or gaps between their gids. */
  readonly tilesets: readonly TiledTileset[];
  /** In drawing order. */
  readonly layers: readonly TiledLayer[];
}

/** All of these are absent where the map names no image. */
interface TiledImage {
  /** A URL relative to the map's, which changes with the file's contents. Absent if it is missing. */
  readonly image?: string;
  /** Zero if the map does not give its image's size. */
  readonly imagewidth?: number;
  readonly imageheight?: number;
  readonly transparentcolor?: string;
}

/** It has one image with a grid of tiles, or else an image for each of its `tiles`. */
export interface TiledTileset extends TiledImage {
  readonly firstgid: number;
  readonly tilewidth: number;
  readonly tileheight: number;
  readonly columns: number;
  readonly margin: number;
  readonly spacing: number;
  readonly tileoffset: { readonly x: number; readonly y: number };
  /** If present, tile layers stretch its tiles to their cells. */
  readonly tilerendersize?: "grid";
  /** Only those with an image or an animation of their own. */
  readonly tiles: readonly TiledTile[];
}

export interface TiledTile extends TiledImage {
  readonly id: number;
  /** The part of its own image that it shows. */
  readonly x?: number;
  readonly y?: number;
  readonly width?: number;
  readonly height?: number;
  /** Durations are in milliseconds. */
  readonly animation?: readonly { readonly tileid: number; readonly duration: number }[];
}

interface CommonLayer {
  readonly name: string;
  readonly offsetx: number;
  readonly offsety: number;
  readonly parallaxx: number;
  readonly parallaxy: number;
  readonly opacity: number;
  readonly tintcolor?: string;
  readonly properties?: readonly { readonly name: string; readonly value: boolean }[];
}

export interface TiledTileLayer extends CommonLayer {
  readonly type: "tilelayer";
  readonly width: number;
  readonly height: number;
  /** A gid for each cell, row by row. */
  readonly data: readonly number[];
}

export interface TiledImageLayer extends CommonLayer, TiledImage {
  readonly type: "imagelayer";
  readonly repeatx: boolean;
  readonly repeaty: boolean;
}

export interface TiledObjectLayer extends CommonLayer {
  readonly type: "objectgroup";
  readonly draworder: "topdown" | "index";
  readonly objects: readonly TiledObject[];
}

export interface TiledObject {
  readonly gid: number;
  /** Its bottom left corner, about which it turns. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Degrees clockwise. */
  readonly rotation: number;
}

export type TiledLayer = TiledTileLayer | TiledImageLayer | TiledObjectLayer;

/** A gid without its flips. Zero is no tile. */
export const tileIdOf = (gid: number) => gid & 0x0fffffff;

/** Whether the layer is drawn over entities. */
export const isForeground = ({ properties = [] }: TiledLayer) =>
  properties.some(({ name, value }) => name === "foreground" && value);
