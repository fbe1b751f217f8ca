// The Statecast client. docs/web.md is its manual. Each name is listed, so that none becomes public
// by accident.

export type {
  AnimatorChange,
  Callbacks,
  Change,
  ClipEvent,
  Closure,
  GameEvent,
  Gap,
  Reason,
  Refusal,
  StateChange,
  VariableChange,
} from "./callbacks.js";
export { Client, type ClientOptions } from "./client.js";
export type {
  Blocker,
  ControlInfo,
  ControlType,
  Entity,
  GameInfo,
  KindInfo,
  Level,
  Look,
  Signature,
  StateInfo,
  TableInfo,
  VariableInfo,
  VariableType,
} from "./game.js";
export type { Values } from "./core.js";
export type { GameTypes } from "./game_types.js";
export { type Pixel, type Projection, toMetres, toPixels } from "./pixels.js";
export { listRooms, type RoomInfo } from "./rooms.js";
export type {
  ActiveState,
  ClipSample,
  LayerMask,
  LayerSample,
  RecordValue,
  Sample,
  Scalar,
  Value,
  Vector,
} from "./sample.js";
export { type TransportRequest, Session, type SessionOptions, type Statistics } from "./session.js";
export { spriteClip } from "./sprite_clip.js";
export {
  isForeground,
  type TiledImageLayer,
  type TiledLayer,
  type TiledMap,
  type TiledObject,
  type TiledObjectLayer,
  type TiledTile,
  type TiledTileLayer,
  type TiledTileset,
  tileIdOf,
} from "./tiled.js";
