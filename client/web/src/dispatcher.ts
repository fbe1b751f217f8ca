// Turns the core's notifications into calls of a game's callbacks.
import type { Callbacks, Change } from "./callbacks.js";
import type { GameInfo } from "./game.js";
import type { RecordReader } from "./record_reader.js";
import { readClosure, readValues } from "./records.js";

/** The session, whose copies of the core's state a notification may outdate. */
interface Owner {
  game(): GameInfo | undefined;
  viewChanged(): void;
  gameChanged(): void;
}

/** In the order of `Callback` in ../native/exports.cpp. */
const names = [
  "onEnter",
  "onState",
  "onAnimator",
  "onChange",
  "onEvent",
  "onClipEvent",
  "onLeave",
  "onRefusal",
  "onGap",
  "onClose",
] as const;

const readChange = (r: RecordReader): Change => ({
  entity: r.number(),
  kind: r.name(),
  tick: r.number(),
});

export class Dispatcher {
  readonly #callbacks: Callbacks;
  readonly #owner: Owner;
  /** What callbacks have thrown in the update that is under way. Absent between updates. */
  #thrown: unknown[] | undefined;

  constructor(callbacks: Callbacks, owner: Owner) {
    this.#callbacks = callbacks;
    this.#owner = owner;
  }

  /** An exception cannot pass through the core, so the first is thrown once the update is over. */
  during(update: () => void): void {
    if (this.#thrown) throw new Error("a callback must not update its own session");
    const thrown: unknown[] = (this.#thrown = []);
    try {
      update();
    } finally {
      this.#thrown = undefined;
    }
    if (thrown.length > 0) throw thrown[0];
  }

  dispatch(record: RecordReader): void {
    try {
      this.#call(record);
    } catch (error) {
      this.#thrown?.push(error);
    }
  }

  #call(r: RecordReader): void {
    const on = this.#callbacks;
    switch (r.oneOf(names)) {
      case "onEnter":
        this.#owner.viewChanged();
        return on.onEnter?.(readChange(r));
      case "onState":
        return on.onState?.({ ...readChange(r), state: r.name(), leaf: r.flag() });
      case "onAnimator":
        return on.onAnimator?.({ ...readChange(r), layer: r.name(), state: r.name() });
      case "onChange":
        return on.onChange?.({ ...readChange(r), name: r.name() });
      case "onEvent":
        return on.onEvent?.(this.#readEvent(r));
      case "onClipEvent":
        return on.onClipEvent?.({
          ...readChange(r),
          name: r.name(),
          layer: r.name(),
          clip: r.name(),
          weight: r.number(),
        });
      case "onLeave":
        this.#owner.viewChanged();
        return on.onLeave?.(readChange(r));
      case "onRefusal":
        return on.onRefusal?.({ name: r.text(), reason: r.text(), mayHaveArrived: r.flag() });
      case "onGap": {
        const gap = {
          from: r.number(),
          tick: r.number(),
          restarted: r.flag(),
          reloaded: r.flag(),
          travelled: r.flag(),
        };
        if (gap.reloaded) {
          r.forgetNames();
          this.#owner.gameChanged();
        }
        return on.onGap?.(gap);
      }
      case "onClose":
        return on.onClose?.(readClosure(r));
    }
  }

  /** The core gives the values in the order of their names. */
  #readEvent(r: RecordReader) {
    const event = { ...readChange(r), name: r.name() };
    const values = readValues(r);
    const fields = this.#owner.game()?.events.find(({ name }) => name === event.name)?.fields ?? [];
    const place = (name: string) => fields.findIndex((field) => field.name === name);
    return { ...event, values: new Map(values.sort(([a], [b]) => place(a) - place(b))) };
  }
}
