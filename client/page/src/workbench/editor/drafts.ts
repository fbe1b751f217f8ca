// What the user has typed and not yet applied. It outlasts selections, reloads and refusals.
import type { Values } from "../yaml/keys";
import { Observable } from "./observable";

export interface Draft {
  /** What it is a draft of: "Alive/Chase in guard.yaml". */
  readonly title: string;
  /** The values that the files had when it was begun. */
  readonly base: Values;
  /** Only those that differ from `base`. */
  readonly typed: Values;
}

/** By the id of the form that each was typed into. */
export class Drafts extends Observable<ReadonlyMap<string, Draft>> {
  /** The ids of the forms that are on the screen. */
  readonly shown = new Observable<readonly string[]>([]);

  constructor() {
    super(new Map());
  }

  /** Notes that a form is on the screen, until the result is called. */
  show(id: string): () => void {
    this.shown.set([...this.shown.get(), id]);
    return () => this.shown.set(this.shown.get().filter((other) => other !== id));
  }

  /** A draft that changes nothing is dropped. */
  put(id: string, draft: Draft): void {
    const changes = Object.entries(draft.typed).filter(
      ([key, text]) => text !== (draft.base[key] ?? ""),
    );
    if (changes.length === 0) this.discard(id);
    else this.set(new Map(this.get()).set(id, { ...draft, typed: Object.fromEntries(changes) }));
  }

  discard(id: string): void {
    this.set(new Map([...this.get()].filter(([other]) => other !== id)));
  }
}
