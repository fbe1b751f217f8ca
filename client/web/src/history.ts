// What one part of an entity has been over the last few seconds.
import { check } from "./checked_buffer.js";
import { limits } from "./limits.js";

/** Each value holds from its tick until that of the next. */
export class History<T> {
  private readonly records: { readonly tick: number; readonly value: T }[] = [];

  get latest(): T | undefined {
    return this.records.at(-1)?.value;
  }

  /** Throws FrameError. */
  add(tick: number, value: T): void {
    const last = this.records.at(-1)?.tick ?? -1;
    check(last <= tick, "records are out of order");
    check(
      this.records.length < limits.clientRecords,
      "too many changes are waiting for the timeline",
    );
    if (last === tick) this.records.pop();
    this.records.push({ tick, value });
  }

  at(tick: number): T | undefined {
    return this.records[this.indexAt(tick)]?.value;
  }

  /** Drops what no sample at `horizon` or later needs. */
  forgetBefore(horizon: number): void {
    this.records.splice(0, this.indexAt(horizon));
  }

  private indexAt(tick: number): number {
    let index = this.records.length - 1;
    while ((this.records[index]?.tick ?? -Infinity) > tick) index--;
    return index;
  }
}

/** A history for each of many things, of which few may ever have a value. */
export class Histories<Key, T> extends Map<Key, History<T>> {
  of(key: Key): History<T> {
    const history = this.get(key) ?? new History<T>();
    this.set(key, history);
    return history;
  }

  forgetBefore(horizon: number): void {
    for (const history of this.values()) history.forgetBefore(horizon);
  }
}
