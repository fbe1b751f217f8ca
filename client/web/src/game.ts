// What a server says about its game when a client joins, and when it reloads.
import type { RecordValue, Scalar, Vector } from "./sample.js";

/** Names an entity for as long as it lives. Zero is nobody. */
export type Entity = number;

export type ControlType = "button" | "axis" | "stick" | "angle" | "point" | "entity";

export interface ControlInfo {
  readonly name: string;
  readonly type: ControlType;
}

export type VariableType =
  | "float"
  | "int"
  | "bool"
  | "trigger"
  | "enum"
  | "vector"
  | "entity"
  | "text"
  | "row"
  | "record"
  | "list"
  | "map";

/** Who may see a variable of an entity. */
export type Visibility = "all" | "team" | "owner";

/** A variable of a kind, a field of an event, a message or a record, or a column of a table. */
export interface VariableInfo {
  readonly name: string;
  readonly type: VariableType;
  /**
   * The bounds of a number; infinite where the game gives none. A message's text has at most `max`
   * characters, and a list or a map at most `max` elements.
   */
  readonly min: number;
  readonly max: number;
  /** Of an enum. A row has "none". */
  readonly choices: readonly string[];
  readonly visibleTo: Visibility;
  /** Of a message's field: what it is if left out. */
  readonly initial: Scalar | undefined;
  /** Of text: the most UTF-8 that it holds. */
  readonly bytes: number;
  /** Of a row: the name of its table. */
  readonly table: string | undefined;
  /** A record's fields, a list's element, or a map's key and then its element. */
  readonly members: readonly VariableInfo[];
}

/** A table of constants, with only the columns that clients may see. */
export interface TableInfo {
  readonly columns: readonly VariableInfo[];
  /** By key, in the order of its file. */
  readonly rows: ReadonlyMap<string, RecordValue>;
}

/** An event that the server may emit, or a message that a client may send. */
export interface Signature {
  readonly name: string;
  readonly fields: readonly VariableInfo[];
}

export interface StateInfo {
  readonly name: string;
  readonly leaf: boolean;
}

export type Shape = "figure" | "box" | "sphere" | "cylinder";

/** How a client with no art of its own might draw a kind. */
export interface Look {
  readonly shape: Shape;
  /** Metres along its own X, Y and Z, above the entity's position. */
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  /** 0xRRGGBB. */
  readonly colour: number;
  readonly opacity: number;
}

export interface KindInfo {
  readonly name: string;
  /** Its behaviour's, parents first. The first is the machine itself. */
  readonly states: readonly StateInfo[];
  /** Those that clients may see, the animator's parameters among them. */
  readonly variables: readonly VariableInfo[];
  /** The names of its animator's clips. */
  readonly clips: readonly string[];
  /** The path of its glTF model on the server, if the game names one. */
  readonly model: string | undefined;
  /** The names of that model's nodes that are not drawn. */
  readonly hiddenParts: readonly string[];
  readonly look: Look | undefined;
  /** Clients see every entity of it, however far away. */
  readonly alwaysInView: boolean;
  /** Clients may join as it. */
  readonly playable: boolean;
  /** The path of its Aseprite sheet on the server, if its animator names one. */
  readonly sheet: string | undefined;
}

/** A box that is solid while the sample of its entity `blocks`. */
export interface Blocker {
  readonly entity: Entity;
  /** The middle of its underside. */
  readonly position: Vector;
  /** Metres along its own X, Y and Z. */
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  /** Degrees. */
  readonly yaw: number;
  /** 0xRRGGBB. */
  readonly colour: number;
}

export interface Level {
  /** Metres along X and along Z, round `centre`. */
  readonly width: number;
  readonly depth: number;
  /** At height 0. It is the origin, unless the level is far from that. */
  readonly centre: Vector;
  /** Whether flat ground at height 0 is part of it. */
  readonly ground: boolean;
  /** X, Y and Z of each vertex, in metres. */
  readonly vertices: Float32Array;
  /** Three vertices each, anticlockwise seen from outside. */
  readonly triangles: Uint32Array;
  /** 0xRRGGBB for each triangle. */
  readonly colours: Uint32Array;
  /** For each triangle: 0 if solid, 1 if rays pass through it, 2 if it is a one-way floor. */
  readonly surfaces: Uint8Array;
  readonly blockers: readonly Blocker[];
  /** How a 2D level is seen. From the top, a pixel is (X, Z); from the side, it is (X, -Y). */
  readonly view: "top" | "side" | undefined;
  /** Of its tile map, or 0 if it has none. */
  readonly pixelsPerMetre: number;
  /** The path of that map on the server, as Tiled's JSON. */
  readonly tileMap: string | undefined;
}

export interface GameInfo {
  readonly name: string;
  /** Ticks per second. */
  readonly tickRate: number;
  /** Ticks between frames, and between frames when nothing changes. */
  readonly sendInterval: number;
  readonly heartbeatInterval: number;
  /** The server is playing a recording: `player` is 0, and controls change nothing. */
  readonly isReplay: boolean;
  /** The entity that this client controls. */
  readonly player: Entity;
  /** The room's own machine, if the game has one. The room's name is the client's `room`. */
  readonly room: Entity;
  /** Metres. */
  readonly viewRadius: number;
  /** How far a sampled position (metres) and yaw (degrees) may be from the server's. */
  readonly positionTolerance: number;
  readonly yawTolerance: number;
  readonly level: Level;
  readonly controls: readonly ControlInfo[];
  readonly kinds: readonly KindInfo[];
  readonly events: readonly Signature[];
  readonly messages: readonly Signature[];
  /** Those that have a visible column, or whose rows a client may be sent or may send. */
  readonly tables: ReadonlyMap<string, TableInfo>;
}
