// A manifest, checked and copied, so that whatever uses it can trust every index in it.
import type { Layer } from "./animator/animator.js";
import { AnimatorReader } from "./animator/reader.js";
import { check, listOf, required, within } from "./checked_buffer.js";
import type {
  Blocker,
  ControlInfo,
  GameInfo,
  KindInfo,
  Level,
  Look,
  Signature,
  StateInfo,
} from "./game.js";
import { limits } from "./limits.js";
import { mapWords, readVariable, type Variable } from "./variables.js";
import type * as wire from "./wire.js";

export interface Control extends ControlInfo {
  /** A button's bit, or the first place among the axes or the numbers. */
  readonly index: number;
  /** How many it takes from there. */
  readonly places: number;
}

export interface State extends StateInfo {
  readonly index: number;
  /** Absent for state 0, the machine itself. */
  readonly parent: State | undefined;
  readonly parallel: boolean;
  readonly blocks: boolean;
  leaf: boolean;
}

export interface Kind extends KindInfo {
  readonly tickSeconds: number;
  readonly states: readonly State[];
  readonly variables: readonly Variable[];
  readonly variableOfWord: readonly Variable[];
  readonly layers: readonly Layer[];
  readonly hasClipEvents: boolean;
}

export interface Layout extends Signature {
  readonly fields: readonly Variable[];
  /** How many its fields take. */
  readonly words: number;
}

export interface Definitions extends GameInfo {
  /** Two manifests of one edition describe the same game. */
  readonly edition: bigint;
  readonly controls: readonly Control[];
  readonly kinds: readonly Kind[];
  readonly events: readonly Layout[];
}

/** In the order of the wire's values. */
const controlTypes = [
  { type: "button", places: 1, among: limits.buttons },
  { type: "axis", places: 1, among: limits.axes },
  { type: "stick", places: 2, among: limits.axes },
  { type: "angle", places: 1, among: limits.inputNumbers },
  { type: "point", places: 3, among: limits.inputNumbers },
  { type: "entity", places: 1, among: limits.inputNumbers },
] as const;
const shapes = ["figure", "box", "sphere", "cylinder"] as const;

function readControl(source: wire.Control): Control {
  const { type, places, among } = required(
    controlTypes[source.type()],
    "a control has an unknown type",
  );
  check(source.index() + places <= among, "a control's index is out of range");
  return { name: required(source.name()), type, index: source.index(), places };
}

function readStates(kind: wire.Kind): State[] {
  const states: State[] = [];
  for (const source of listOf(kind.statesLength(), (i) => kind.states(i))) {
    const index = states.length;
    check(index < limits.states, "there are too many states");
    const parent =
      index === 0
        ? undefined
        : required(states[source.parent()], "a state comes before its parent");
    if (parent) parent.leaf = false;
    states.push({
      name: required(source.name()),
      index,
      parent,
      parallel: source.parallel(),
      blocks: source.blocks(),
      leaf: true,
    });
  }
  check(states.length > 0, "state 0 is missing");
  return states;
}

function readSignature(source: wire.Signature): Layout {
  const fields = listOf(source.fieldsLength(), (i) => source.fields(i)).map(readVariable);
  check(fields.length <= limits.variables, "an event or a message has too many fields");
  return { name: required(source.name()), fields, words: mapWords(fields).length };
}

function readSize(source: wire.Look | wire.Blocker) {
  const size = { width: source.width(), height: source.height(), depth: source.depth() };
  check(
    Object.values(size).every((side) => side >= 0 && side < Infinity),
    "a size is out of range",
  );
  return size;
}

function readLook(source: wire.Look): Look {
  const shape = required(shapes[source.shape()], "its look has an unknown shape");
  const opacity = source.opacity();
  check(opacity >= 0 && opacity <= 1, "its opacity is out of range");
  return { shape, ...readSize(source), colour: source.colour(), opacity };
}

function readKind(source: wire.Kind, tickRate: number): Kind {
  const name = required(source.name());
  return within(`kind ${JSON.stringify(name)}`, () => {
    const variables = listOf(source.variablesLength(), (i) => source.variables(i)).map(
      readVariable,
    );
    check(variables.length <= limits.variables, "there are too many variables");
    const variableOfWord = mapWords(variables);
    const look = source.look();
    const table = source.animator();
    const animator =
      table && new AnimatorReader(table, (word) => variableOfWord[word]?.type === "float");
    return {
      name,
      model: source.model() ?? undefined,
      look: look ? readLook(look) : undefined,
      alwaysInView: source.alwaysInView(),
      playable: source.playable(),
      tickSeconds: 1 / tickRate,
      states: readStates(source),
      variables,
      variableOfWord,
      clips: animator?.clips.map((clip) => clip.name).filter(Boolean) ?? [],
      layers: animator?.layers ?? [],
      hasClipEvents: animator?.clips.some((clip) => clip.events.length > 0) ?? false,
    };
  });
}

function readBlocker(source: wire.Blocker): Blocker {
  const [x, y, z, yaw] = [source.x(), source.y(), source.z(), source.yaw()];
  check(Number.isFinite(x + y + z + yaw), "a number in the level is out of range");
  return {
    entity: source.entity(),
    position: { x, y, z },
    ...readSize(source),
    yaw,
    colour: source.colour(),
  };
}

function readLevel(source: wire.Level | null): Level {
  const vertices = Float32Array.from(
    source ? listOf(source.verticesLength(), (i) => source.vertices(i)) : [],
  );
  const triangles = Uint32Array.from(
    source ? listOf(source.trianglesLength(), (i) => source.triangles(i)) : [],
  );
  const colours = Uint32Array.from(
    source ? listOf(source.coloursLength(), (i) => source.colours(i)) : [],
  );
  const [width, depth] = [source?.width() ?? 0, source?.depth() ?? 0];
  check(
    Number.isFinite(width + depth) && vertices.every(Number.isFinite),
    "a number in the level is out of range",
  );
  check(
    vertices.length % 3 === 0 && triangles.length === 3 * colours.length,
    "the level's lists do not match",
  );
  check(
    triangles.every((index) => 3 * index < vertices.length),
    "a triangle of the level names no vertex",
  );
  const blockers = source
    ? listOf(source.blockersLength(), (i) => source.blockers(i)).map(readBlocker)
    : [];
  return { width, depth, ground: source?.ground() ?? true, vertices, triangles, colours, blockers };
}

/** Throws FrameError. */
export function readManifest(source: wire.Manifest): Definitions {
  const tickRate = source.tickRate();
  check(tickRate >= 1 && tickRate <= limits.tickRate, "the tick rate is out of range");
  check(
    source.sendInterval() >= 1 && source.heartbeatInterval() >= 1,
    "an interval between frames is zero",
  );
  const kinds = listOf(source.kindsLength(), (i) => source.kinds(i));
  check(kinds.length <= limits.kinds, "there are too many kinds");
  return {
    name: required(source.game()),
    tickRate,
    sendInterval: source.sendInterval(),
    heartbeatInterval: source.heartbeatInterval(),
    edition: source.edition(),
    isReplay: source.replay(),
    player: source.player(),
    room: source.room(),
    viewRadius: source.viewRadius(),
    positionTolerance: source.positionTolerance(),
    yawTolerance: source.yawTolerance(),
    level: readLevel(source.level()),
    controls: listOf(source.controlsLength(), (i) => source.controls(i)).map(readControl),
    kinds: kinds.map((kind) => readKind(kind, tickRate)),
    events: listOf(source.eventsLength(), (i) => source.events(i)).map(readSignature),
    messages: listOf(source.messagesLength(), (i) => source.messages(i)).map(readSignature),
  };
}
