// The messages that a client sends.
import { Builder, type Offset } from "flatbuffers";
import type { InputState } from "./input_pacer.js";
import type { Value } from "./sample.js";
import {
  Argument,
  ArgumentType,
  ClientMessage,
  Hello,
  Input,
  Message,
  protocolVersion,
} from "./wire.js";

/** Join parameters, or the fields of a message, by name. Those without a value take their defaults. */
export type Values = Readonly<Record<string, Value | null | undefined>>;

function finish(
  builder: Builder,
  field: "addHello" | "addInput" | "addMessage",
  table: Offset,
): Uint8Array {
  ClientMessage.startClientMessage(builder);
  ClientMessage[field](builder, table);
  builder.finish(ClientMessage.endClientMessage(builder));
  return builder.asUint8Array();
}

function writeArgument(builder: Builder, name: string, value: Value): Offset {
  const key = builder.createString(name);
  if (typeof value === "string") {
    return Argument.createArgument(builder, key, ArgumentType.Text, 0, builder.createString(value));
  }
  const [type, numbers] =
    typeof value === "object"
      ? [ArgumentType.Vector, [value.x, value.y, value.z]]
      : [typeof value === "boolean" ? ArgumentType.Bool : ArgumentType.Number, [Number(value)]];
  return Argument.createArgument(
    builder,
    key,
    type,
    Argument.createNumbersVector(builder, numbers),
    0,
  );
}

function writeArguments(builder: Builder, values: Values): Offset {
  const tables = Object.entries(values).flatMap(([name, value]) =>
    value === null || value === undefined ? [] : [writeArgument(builder, name, value)],
  );
  return tables.length > 0 ? Message.createArgumentsVector(builder, tables) : 0;
}

export function writeHello(
  parameters: Values,
  ticket: string,
  resumeKey: string,
  edition: bigint,
): Uint8Array {
  const builder = new Builder(64);
  const list = writeArguments(builder, parameters);
  const text = (string: string) => (string ? builder.createString(string) : 0);
  const table = Hello.createHello(
    builder,
    protocolVersion,
    list,
    text(ticket),
    text(resumeKey),
    false,
    edition,
  );
  return finish(builder, "addHello", table);
}

export function writeMessage(name: string, values: Values): Uint8Array {
  const builder = new Builder(128);
  const list = writeArguments(builder, values);
  return finish(
    builder,
    "addMessage",
    Message.createMessage(builder, builder.createString(name), list),
  );
}

export function writeInput(
  sequence: number,
  viewTick: number,
  tick: number,
  epoch: number,
  input: InputState,
): Uint8Array {
  const builder = new Builder(128);
  const axes = input.axes.length > 0 ? Input.createAxesVector(builder, input.axes) : 0;
  const numbers = input.numbers.length > 0 ? Input.createNumbersVector(builder, input.numbers) : 0;
  const { held, pressed, released } = input;
  const table = Input.createInput(
    builder,
    sequence,
    viewTick,
    axes,
    held,
    pressed,
    released,
    numbers,
    tick,
    epoch,
  );
  return finish(builder, "addInput", table);
}
