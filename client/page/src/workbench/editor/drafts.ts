// What the user has typed and not yet applied. It outlasts selections, reloads and refusals.
import { Store } from "../session/store";
import type { Values } from "../yaml/keys";

export interface Draft {
  /** What it is a draft of: "Alive/Chase in guard.yaml". */
  readonly title: string;
  /** The values that the files had when it was begun. */
  readonly base: Values;
  /** Only those that differ from `base`. */
  readonly typed: Values;
}

interface DraftsState {
  /** By the id of the form that each was typed into. */
  readonly all: ReadonlyMap<string, Draft>;
  /** The ids of the forms that are on the screen. */
  readonly shown: readonly string[];
}

export class Drafts extends Store<DraftsState> {
  constructor() {
    super({ all: new Map(), shown: [] });
  }

  get(id: string): Draft | undefined {
    return this.state.all.get(id);
  }

  /** Notes that a form is on the screen, until the result is called. */
  show(id: string): () => void {
    this.update({ shown: [...this.state.shown, id] });
    return () => this.update({ shown: this.state.shown.filter((other) => other !== id) });
  }

  /** A draft that changes nothing is dropped. */
  put(id: string, draft: Draft): void {
    const changes = Object.entries(draft.typed).filter(
      ([key, text]) => text !== (draft.base[key] ?? ""),
    );
    const typed = Object.fromEntries(changes);
    if (changes.length === 0) this.discard(id);
    else this.update({ all: new Map(this.state.all).set(id, { ...draft, typed }) });
  }

  discard(id: string): void {
    this.update({ all: new Map([...this.state.all].filter(([other]) => other !== id)) });
  }
}
