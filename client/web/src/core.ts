// The client's core as a WebAssembly module. ../native/exports.cpp has its side of these calls.
import { gunzipSync } from "fflate";
import dataUrl from "./generated/core.wasm.gz?url&inline";
import { RecordReader } from "./record_reader.js";
import { readValue } from "./records.js";
import type { Scalar } from "./sample.js";

/** Join parameters, or the fields of a message, by name. Those without a value take their defaults. */
export type Values = Readonly<Record<string, Scalar | null | undefined>>;

/** Of a record in the module's memory. It lasts until the next call. */
type Address = number;
type Flag = 0 | 1;

interface Exports {
  readonly memory: WebAssembly.Memory;
  _initialize(): void;
  clear_arguments(): void;
  push_text(size: number): Address;
  push_number(number: number): void;
  push_bool(flag: boolean): void;
  push_vector(x: number, y: number, z: number): void;
  push_list(count: number): void;
  push_record(count: number): void;

  create(
    delay: number,
    inputOnEveryTick: boolean,
    silenceTimeout: number,
    connectTimeout: number,
    predict: boolean,
    resume: boolean,
  ): void;
  join(): void;
  poll_request(now: number): Address;
  answer(status: number, now: number): void;
  opened(): void;
  room(): Address;
  room_parameters(): Address;
  connect(): void;
  lose(reason: number, now: number): void;
  close(reason: number): void;
  is_lost(): Flag;
  is_reconnecting(): Flag;
  is_travelling(): Flag;
  guest(): Address;
  resume_key(): Address;
  receive(now: number): void;
  poll_message(now: number): Address;
  update(now: number): void;
  advance_to(time: number): void;
  time(): number;
  complete_tick(): number;
  is_paused(): Flag;
  speed(): number;
  game(): Address;
  closure(): Address;
  entities(): Address;
  statistics(): Address;
  sample(entity: number, time: number): Address;
  sample_player(): Address;
  sampled_value(index: number): Address;
  set_button(down: Flag): Flag;
  set_axis(value: number): Flag;
  set_stick(x: number, z: number): Flag;
  set_angle(degrees: number): Flag;
  set_point(x: number, y: number, z: number): Flag;
  set_entity(entity: number): Flag;
  send(): Flag;

  rooms_url(): Address;
  read_rooms(status: number): Address;
}

let compiled: WebAssembly.Module | undefined;

/** The module is part of the script, so that no bundler needs a setting and no caller an `await`. */
function compile(): WebAssembly.Module {
  const text = atob(dataUrl.slice(dataUrl.indexOf(",") + 1));
  const gzipped = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  return new WebAssembly.Module(gunzipSync(gzipped));
}

const utf8 = new TextEncoder();
/** As in ../../core/src/json.cpp. */
const deepestJson = 8;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** An instance of the module. It holds at most one session, and is collected with it. */
export class Core {
  readonly exports: Exports;
  readonly #reader: RecordReader;

  /** `notify` is given the record of each callback, and must not throw. */
  constructor(notify?: (record: RecordReader) => void) {
    const host = {
      notify: (address: Address) => notify?.(this.read(address)),
      read_json: (address: Address) => this.#pushJson(parseJson(this.read(address).text()), 0),
      write_json: (address: Address) => this.#push(JSON.stringify(readValue(this.read(address)))),
    };
    const { exports } = new WebAssembly.Instance((compiled ??= compile()), { host });
    this.exports = exports as unknown as Exports;
    this.exports._initialize();
    this.#reader = new RecordReader(this.exports.memory);
  }

  read(address: Address): RecordReader {
    return this.#reader.at(address);
  }

  /** Passes texts, bytes and values to the call that follows: `core.with(name).set_axis(1)`. */
  with(...items: (string | Uint8Array | Values)[]): Exports {
    this.exports.clear_arguments();
    for (const item of items) {
      if (typeof item === "string") this.#push(item);
      else if (item instanceof Uint8Array) this.#pushBytes(item);
      else this.#pushRecord(item, (value) => this.#push(value));
    }
    return this.exports;
  }

  #pushBytes(bytes: Uint8Array): void {
    const address = this.exports.push_text(bytes.length) >>> 0;
    new Uint8Array(this.exports.memory.buffer).set(bytes, address);
  }

  #push(value: Scalar): void {
    if (typeof value === "number") this.exports.push_number(value);
    else if (typeof value === "boolean") this.exports.push_bool(value);
    else if (typeof value === "object") this.exports.push_vector(value.x, value.y, value.z);
    else this.#pushBytes(utf8.encode(value));
  }

  #pushRecord<T>(record: Readonly<Record<string, T>>, push: (value: NonNullable<T>) => void): void {
    let count = 0;
    for (const [name, value] of Object.entries(record)) {
      if (value === null || value === undefined) continue;
      this.#push(name);
      push(value);
      count++;
    }
    this.exports.push_record(count);
  }

  #pushJson(json: unknown, depth: number): void {
    const pushItem = (item: unknown) => this.#pushJson(item, depth + 1);
    if (typeof json !== "object") return this.#push(json as Scalar);
    if (json === null || depth === deepestJson) return this.exports.push_list(0);
    if (!Array.isArray(json)) return this.#pushRecord(json as Record<string, unknown>, pushItem);
    json.forEach(pushItem);
    this.exports.push_list(json.length);
  }
}
