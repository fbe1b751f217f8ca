// Each type's fields, in the order in which ../native/records.cpp writes them.
import { type Closure, goodbyes, ownReasons, type Reason } from "./callbacks.js";
import type { Blocker, GameInfo, KindInfo, Level, Look } from "./game.js";
import type { Signature, TableInfo, VariableInfo } from "./game.js";
import type { RecordReader } from "./record_reader.js";
import type { ActiveState, ClipSample, LayerMask, LayerSample } from "./sample.js";
import type { Sample, Scalar, Value, Vector } from "./sample.js";

const readText = (r: RecordReader) => r.text();
export const readNumber = (r: RecordReader) => r.number();
const readVector = (r: RecordReader): Vector => ({ x: r.number(), y: r.number(), z: r.number() });
const readSize = (r: RecordReader) => ({
  width: r.number(),
  height: r.number(),
  depth: r.number(),
});

export function readValue(r: RecordReader): Value {
  switch (r.number()) {
    case 0:
      return r.number();
    case 1:
      return r.flag();
    case 2:
      return r.text();
    case 3:
      return readVector(r);
    case 4:
      return Object.fromEntries(readScalars(r));
    case 5:
      return r.list(readValue);
    default:
      return new Map(r.list(() => [readValue(r), readValue(r)]));
  }
}

export const readValues = (r: RecordReader) => r.list(() => [r.text(), readValue(r)] as const);
export const readScalars = (r: RecordReader) => readValues(r) as (readonly [string, Scalar])[];

const firstOwnReason = 100;

export function numberOf(reason: Reason): number {
  const goodbye = goodbyes.findIndex((each) => each === reason);
  const own = ownReasons.findIndex((each) => each === reason);
  return goodbye >= 0 ? goodbye : firstOwnReason + Math.max(own, 0);
}

export function readClosure(r: RecordReader): Closure {
  const number = r.number();
  const reason = goodbyes[number] ?? ownReasons[number - firstOwnReason] ?? "other";
  return { reason, message: r.text() };
}

// The game.

const readVariable = (r: RecordReader): VariableInfo => ({
  name: r.text(),
  type: r.oneOf([
    "float",
    "int",
    "bool",
    "trigger",
    "enum",
    "vector",
    "entity",
    "text",
    "row",
    "record",
    "list",
    "map",
  ]),
  min: r.optional(readNumber) ?? -Infinity,
  max: r.optional(readNumber) ?? Infinity,
  choices: r.list(readText),
  visibleTo: r.oneOf(["all", "team", "owner"]),
  initial: r.optional(readValue) as Scalar | undefined,
  bytes: r.number(),
  table: r.text() || undefined,
  members: r.list(readVariable),
});

const readTable = (r: RecordReader): TableInfo => ({
  columns: r.list(readVariable),
  rows: new Map(r.list(() => [r.text(), Object.fromEntries(readScalars(r))])),
});

const readSignature = (r: RecordReader): Signature => ({
  name: r.text(),
  fields: r.list(readVariable),
});

const readLook = (r: RecordReader): Look => ({
  shape: r.oneOf(["figure", "box", "sphere", "cylinder"]),
  ...readSize(r),
  colour: r.number(),
  opacity: r.number(),
});

const readKind = (r: RecordReader): KindInfo => ({
  name: r.text(),
  states: r.list(() => ({ name: r.text(), leaf: r.flag() })),
  variables: r.list(readVariable),
  clips: r.list(readText).filter(Boolean),
  model: r.text() || undefined,
  hiddenParts: r.list(readText),
  look: r.optional(readLook),
  alwaysInView: r.flag(),
  playable: r.flag(),
  sheet: r.text() || undefined,
});

const readBlocker = (r: RecordReader): Blocker => ({
  entity: r.number(),
  position: readVector(r),
  ...readSize(r),
  yaw: r.number(),
  colour: r.number(),
});

const readLevel = (r: RecordReader): Level => ({
  width: r.number(),
  depth: r.number(),
  centre: readVector(r),
  ground: r.flag(),
  vertices: r.block(Float32Array).slice(),
  triangles: r.block(Uint32Array).slice(),
  colours: r.block(Uint32Array).slice(),
  surfaces: r.block(Uint8Array).slice(),
  blockers: r.list(readBlocker),
  view: r.oneOf([undefined, "top", "side"]),
  pixelsPerMetre: r.number(),
  tileMap: r.text() || undefined,
});

export const readGame = (r: RecordReader): GameInfo => ({
  name: r.text(),
  tickRate: r.number(),
  sendInterval: r.number(),
  heartbeatInterval: r.number(),
  isReplay: r.flag(),
  player: r.number(),
  room: r.number(),
  viewRadius: r.number(),
  positionTolerance: r.number(),
  yawTolerance: r.number(),
  level: readLevel(r),
  controls: r.list(() => ({
    name: r.text(),
    type: r.oneOf(["button", "axis", "stick", "angle", "point", "entity"]),
  })),
  kinds: r.list(readKind),
  events: r.list(readSignature),
  messages: r.list(readSignature),
  tables: new Map(r.list(() => [r.text(), readTable(r)])),
});

// Samples.

const readState = (r: RecordReader): ActiveState => ({ name: r.name(), entered: r.number() });

const indexUnlessNone = (index: number) => (index < 0 ? undefined : index);

const readClip = (r: RecordReader): ClipSample => ({
  name: r.name(),
  animation: r.name(),
  time: r.number(),
  length: r.number(),
  weight: r.number(),
  rootMotion: r.flag(),
  mirrored: r.flag(),
  frame: indexUnlessNone(r.number()),
});

const readMask = (r: RecordReader): LayerMask => ({
  parts: r.list(readText),
  bones: r.list(readText),
  except: r.list(readText),
});

/** A list or a map of a sample, whose elements the record leaves out. */
export interface Unread {
  readonly name: string;
  readonly index: number;
  readonly revision: number;
}

/** Reads the samples of one session. */
export class SampleReader {
  /** By address. */
  readonly #masks = new Map<number, LayerMask>();

  readonly #readLayer = (r: RecordReader): LayerSample => ({
    name: r.name(),
    state: r.name(),
    path: r.name(),
    entered: r.number(),
    fade: r.number(),
    clips: r.list(readClip),
    weight: r.number(),
    additive: r.flag(),
    mask: this.#masks.get(r.number()),
  });

  /** `fill` may call the core, since the record has been read by then. */
  read(r: RecordReader, fill: (unread: Unread) => Value): Sample {
    for (let left = r.number(); left > 0; left--) this.#masks.set(r.number(), readMask(r));
    return {
      kind: r.name(),
      owner: r.number(),
      position: readVector(r),
      yaw: r.number(),
      states: r.list(readState),
      leaves: r.list(readState),
      blocks: r.flag(),
      layers: r.list(this.#readLayer),
      variables: readVariables(r, fill),
    };
  }
}

function readVariables(r: RecordReader, fill: (unread: Unread) => Value): Map<string, Value> {
  const variables = new Map<string, Value>();
  const unread: Unread[] = [];
  for (let entry; (entry = r.oneOf([undefined, "value", "collection"]));) {
    const name = r.name();
    if (entry === "collection") unread.push({ name, index: r.number(), revision: r.number() });
    // A collection takes its place now, so that the variables stay in order.
    variables.set(name, entry === "value" && readValue(r));
  }
  for (const each of unread) variables.set(each.name, fill(each));
  return variables;
}
