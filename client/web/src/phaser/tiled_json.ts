// The parts of a served map that the adapter reads, and the keys of the map's images.

interface Picture {
  /** A URL relative to the map's. Absent if the game lacks the file. */
  readonly image?: string;
}

export interface TiledLayer extends Picture {
  readonly type: "tilelayer" | "imagelayer" | "objectgroup";
  readonly offsetx: number;
  readonly offsety: number;
  readonly opacity: number;
  /** "#RRGGBB" or "#AARRGGBB". */
  readonly tintcolor?: string;
  readonly parallaxx: number;
  readonly parallaxy: number;
  readonly data?: readonly number[];
  readonly draworder?: "topdown" | "index";
  readonly repeatx?: boolean;
  readonly repeaty?: boolean;
  readonly properties?: readonly { readonly name: string; readonly value: unknown }[];
}

interface TiledTile extends Picture {
  readonly id: number;
  readonly imagewidth: number;
  readonly imageheight: number;
}

export interface TiledTileset extends Picture {
  readonly firstgid: number;
  readonly tilewidth: number;
  readonly tileheight: number;
  readonly margin: number;
  readonly spacing: number;
  readonly tileoffset: { readonly x: number; readonly y: number };
  readonly tiles: readonly TiledTile[];
}

export interface TiledMap {
  readonly backgroundcolor?: string;
  readonly parallaxoriginx: number;
  readonly parallaxoriginy: number;
  readonly layers: readonly TiledLayer[];
  readonly tilesets: readonly TiledTileset[];
}

/** An entry of Phaser's cache of tile maps. */
export interface CachedMap {
  readonly data: TiledMap;
}

/** Two tilesets may cut one image differently, so each has a texture of its own. */
export const tilesetKey = (tileMap: string, firstGid: number) => `${tileMap}#${firstGid}`;
