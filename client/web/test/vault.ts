// A tiny game whose frames are written here, for what a real server sends rarely or never.
import { Builder, ByteBuffer, type Offset } from "flatbuffers";
import { type Callbacks, Session, type Vector } from "../src";
import * as wire from "./wire";

const maxWord = 2n ** 63n - 1n;
const { Int, Text } = wire.VariableType;
const { All, Team, Owner } = wire.Visibility;

/** The player, which is in view from tick 10. */
export const keeper = 1;
/** The first word of each of its variables. */
export const words = { gold: 0, home: 1, plan: 4, secret: 5 };

const usualControls = [
  ["aim", wire.ControlType.Angle, 0],
  ["cursor", wire.ControlType.Point, 1],
  ["target", wire.ControlType.Entity, 4],
  ["move", wire.ControlType.Stick, 0],
] as const;

export interface Terms {
  readonly player?: number;
  /** With it, the player may resume for ten seconds. */
  readonly resumeKey?: string;
  readonly edition?: bigint;
  readonly revision?: bigint;
  readonly replay?: boolean;
  readonly controls?: readonly (readonly [name: string, type: wire.ControlType, index: number])[];
}

function writeManifest(
  builder: Builder,
  { player = keeper, resumeKey, edition = 0n, replay = false, ...terms }: Terms,
): Offset {
  const text = (string: string) => builder.createString(string);
  const tables = (offsets: Offset[]) => wire.Manifest.createKindsVector(builder, offsets);
  const variable = (name: string, type: wire.VariableType, word: number, visibleTo = All) =>
    wire.Variable.createVariable(
      builder,
      text(name),
      type,
      word,
      -maxWord,
      maxWord,
      0,
      visibleTo,
      0,
      64,
      0,
      0,
    );

  const name = text("keeper");
  const states = tables([wire.State.createState(builder, name, 0, false, false)]);
  const variables = tables([
    variable("gold", Int, words.gold),
    variable("home", wire.VariableType.Vector, words.home),
    variable("plan", Int, words.plan, Team),
    variable("secret", Int, words.secret, Owner),
  ]);
  wire.Kind.startKind(builder);
  wire.Kind.addName(builder, name);
  wire.Kind.addStates(builder, states);
  wire.Kind.addVariables(builder, variables);
  const kinds = tables([wire.Kind.endKind(builder)]);
  const controls = tables(
    (terms.controls ?? usualControls).map(([name, type, index]) =>
      wire.Control.createControl(builder, text(name), type, index),
    ),
  );
  const fields = tables([variable("count", Int, 0), variable("what", Text, 1)]);
  const events = tables([wire.Signature.createSignature(builder, text("found"), fields)]);
  const key = resumeKey ? text(resumeKey) : 0;

  wire.Manifest.startManifest(builder);
  wire.Manifest.addPlayer(builder, player);
  wire.Manifest.addResumeKey(builder, key);
  wire.Manifest.addResumeSeconds(builder, resumeKey ? 10 : 0);
  wire.Manifest.addEdition(builder, edition);
  wire.Manifest.addRevision(builder, terms.revision ?? 0n);
  wire.Manifest.addReplay(builder, replay);
  wire.Manifest.addProtocol(builder, wire.protocolVersion);
  wire.Manifest.addGame(builder, name);
  wire.Manifest.addTickRate(builder, 30);
  wire.Manifest.addSendInterval(builder, 1);
  wire.Manifest.addHeartbeatInterval(builder, 8);
  wire.Manifest.addControls(builder, controls);
  wire.Manifest.addKinds(builder, kinds);
  wire.Manifest.addEvents(builder, events);
  return wire.Manifest.endManifest(builder);
}

/** Metres, and metres a second. */
export interface Motion {
  readonly tick: number;
  readonly position: Vector;
  readonly velocity: Vector;
  readonly teleported?: boolean;
}

export interface Records {
  readonly manifest?: Terms;
  /** They stand at the origin. */
  readonly enters?: readonly number[];
  readonly motion?: Motion;
  readonly gapFrom?: number;
  readonly epoch?: number;
  readonly speed?: number;
  readonly goodbye?: wire.Reason;
  readonly values?: readonly [
    tick: number,
    word: number,
    value: bigint,
    rate: number,
    fractions?: [rate: number, carry: number],
  ][];
  readonly clearances?: readonly [tick: number, level: number][];
  readonly events?: readonly [entity: number, tick: number, name: number, kind: number][];
  readonly payloads?: bigint[];
  readonly refusals?: readonly [name: string, reason: string][];
}

/** That of tick 10 is the first. */
export function frameOf(tick: number, records: Records = {}): Uint8Array {
  const builder = new Builder();
  const { Frame } = wire;
  const structs = <T>(
    start:
      | "startEntersVector"
      | "startMovementsVector"
      | "startValuesVector"
      | "startFractionsVector"
      | "startClearancesVector"
      | "startEventsVector",
    items: readonly T[] | undefined,
    write: (item: T) => Offset,
  ) => {
    Frame[start](builder, items?.length ?? 0);
    for (const item of [...(items ?? [])].reverse()) write(item);
    return builder.endVector();
  };
  const arriving = records.enters ?? (tick === 10 ? [keeper] : []);
  const manifest =
    tick === 10 || records.manifest ? writeManifest(builder, records.manifest ?? {}) : 0;
  const goodbye =
    records.goodbye === undefined
      ? 0
      : wire.Goodbye.createGoodbye(builder, records.goodbye, builder.createString("bye"));
  const enters = structs("startEntersVector", arriving, (id) =>
    wire.Enter.createEnter(builder, id, tick, 0, 0, 0),
  );
  const zero = { x: 0, y: 0, z: 0 };
  const moving = arriving.map((id): [number, Motion] => [
    id,
    { tick, position: zero, velocity: zero },
  ]);
  if (records.motion) moving.push([keeper, records.motion]);
  const whole = ({ x, y, z }: Vector, scale: number) =>
    [Math.round(x * scale), Math.round(y * scale), Math.round(z * scale)] as const;
  const movements = structs("startMovementsVector", moving, ([id, motion]) =>
    wire.Movement.createMovement(
      builder,
      id,
      motion.tick,
      ...whole(motion.position, 1000),
      ...whole(motion.velocity, 100),
      0,
      0,
      motion.teleported ?? false,
    ),
  );
  const values = structs("startValuesVector", records.values, ([since, word, value, rate, parts]) =>
    wire.Value.createValue(builder, keeper, since, value, rate, word, parts !== undefined),
  );
  const fractions = structs(
    "startFractionsVector",
    records.values?.flatMap(([, , , , parts]) => (parts ? [parts] : [])),
    (each) => wire.Fractions.createFractions(builder, ...each),
  );
  const clearances = structs("startClearancesVector", records.clearances, (each) =>
    wire.Clearance.createClearance(builder, keeper, ...each),
  );
  const events = structs("startEventsVector", records.events, (each) =>
    wire.Event.createEvent(builder, ...each),
  );
  const payloads = Frame.createPayloadsVector(builder, records.payloads ?? []);
  const refusals = Frame.createRefusalsVector(
    builder,
    (records.refusals ?? []).map(([name, reason]) =>
      wire.Refusal.createRefusal(
        builder,
        builder.createString(name),
        builder.createString(reason),
        1,
      ),
    ),
  );

  Frame.startFrame(builder);
  Frame.addTick(builder, tick);
  Frame.addEpoch(builder, records.epoch ?? 0);
  Frame.addSpeed(builder, records.speed ?? 1);
  Frame.addManifest(builder, manifest);
  Frame.addEnters(builder, enters);
  Frame.addMovements(builder, movements);
  Frame.addValues(builder, values);
  Frame.addFractions(builder, fractions);
  Frame.addClearances(builder, clearances);
  Frame.addEvents(builder, events);
  Frame.addPayloads(builder, payloads);
  Frame.addRefusals(builder, refusals);
  Frame.addGoodbye(builder, goodbye);
  if (records.gapFrom) Frame.addGap(builder, wire.Gap.createGap(builder, records.gapFrom));
  builder.finish(Frame.endFrame(builder));
  return builder.asUint8Array();
}

export function joinVault(callbacks: Callbacks = {}, records: Records = {}): Session {
  const session = new Session(callbacks);
  session.pollMessage(0);
  session.receive(frameOf(10, records), 0);
  return session;
}

export const parse = (message: Uint8Array) =>
  wire.ClientMessage.getRootAsClientMessage(new ByteBuffer(message));

/** All that the session has for the server. */
export function drain(session: Session, now = 0): wire.ClientMessage[] {
  const message = session.pollMessage(now);
  return message ? [parse(message), ...drain(session, now)] : [];
}
