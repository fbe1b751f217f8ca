// An answer of the server's, which is asked for again only when its key changes.

export class Cached<Value> {
  private last: { readonly key: string; readonly value: Value } | undefined;

  /** A value that is not `isFinal` is asked for again whatever its key. */
  constructor(private readonly isFinal: (value: Value) => boolean = () => true) {}

  /** An answer that equals the last is the same object, so nothing is drawn again for it. */
  async get(keyParts: readonly unknown[], load: () => Promise<Value>): Promise<Value> {
    const { last } = this;
    const key = JSON.stringify(keyParts);
    if (last?.key === key && this.isFinal(last.value)) return last.value;
    const loaded = await load();
    const isSame = last && JSON.stringify(loaded) === JSON.stringify(last.value);
    this.last = { key, value: isSame ? last.value : loaded };
    return this.last.value;
  }

  /** The next `get` asks again. */
  expire(): void {
    if (this.last) this.last = { ...this.last, key: "" };
  }
}

export const neverFinal = () => false;
