// The Statecast client. docs/web.md is its manual.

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
export { Client, type ClientOptions, type Socket } from "./client.js";
export type * from "./game.js";
export type { Values } from "./messages.js";
export type * from "./sample.js";
export { type Options, Session, type Statistics } from "./session.js";
