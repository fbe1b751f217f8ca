// Reads a record of the core's: a row of numbers, as ../native/records.h writes it.
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

type Block<T> = new (buffer: ArrayBuffer, address: number, count: number) => T;

export class RecordReader {
  readonly #memory: WebAssembly.Memory;
  readonly #names = new Map<number, string>();
  #numbers = new Float64Array();
  #next = 0;

  constructor(memory: WebAssembly.Memory) {
    this.#memory = memory;
  }

  at(address: number): this {
    // A view is emptied when the memory grows.
    if (this.#numbers.length === 0) this.#numbers = new Float64Array(this.#memory.buffer);
    this.#next = address >>> 3;
    return this;
  }

  number(): number {
    return this.#numbers[this.#next++] ?? NaN;
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  /** An enum, given its names in order. */
  oneOf<T>(names: readonly T[]): T {
    return names[this.number()] as T;
  }

  /** A view of the module's memory. Copy whatever must last. */
  block<T>(View: Block<T>): T {
    return new View(this.#memory.buffer, this.number(), this.number());
  }

  text(): string {
    return utf8.decode(this.block(Uint8Array));
  }

  /** A text whose address stands for it until the game is reloaded, and so is decoded only once. */
  name(): string {
    const address = this.number();
    const size = this.number();
    let name = this.#names.get(address);
    if (name === undefined) {
      name = utf8.decode(new Uint8Array(this.#memory.buffer, address, size));
      this.#names.set(address, name);
    }
    return name;
  }

  forgetNames(): void {
    this.#names.clear();
  }

  optional<T>(read: (record: this) => T): T | undefined {
    return this.flag() ? read(this) : undefined;
  }

  list<T>(read: (record: this) => T): T[] {
    const items: T[] = [];
    for (let left = this.number(); left > 0; left--) items.push(read(this));
    return items;
  }
}
