// What the user has typed and not yet applied. It outlasts selections, reloads and refusals.
import { Store } from "../session/store";
import type { Values } from "../yaml/keys";
import type { Form } from "./forms";

export interface Draft {
  /** What it is a draft of: "Alive/Chase in guard.yaml". */
  readonly title: string;
  /** As its form's. */
  readonly list?: string | undefined;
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

const wasTypedFor = ({ list, base }: Draft, form: Form) =>
  list === form.list &&
  Object.keys({ ...base, ...form.values }).every((key) => base[key] === form.values[key]);

export class Drafts extends Store<DraftsState> {
  private readonly applying = new Set<string>();
  private displacements = 0;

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

  /** While a draft is being written, its form changes, and the draft must not move for that. */
  apply(id: string, write: () => Promise<boolean>): Promise<boolean> {
    this.applying.add(id);
    return write().finally(() => this.applying.delete(id));
  }

  /** `forms` are those of a state's transitions. A draft follows its own to another number. */
  follow(forms: readonly Form[]): void {
    const isSettled = (form: Form) => {
      const draft = this.get(form.id);
      return this.applying.has(form.id) || (draft !== undefined && wasTypedFor(draft, form));
    };
    const settled = new Set(forms.filter(isSettled).map(({ id }) => id));
    const moves = [...this.state.all].flatMap(([id, draft]) => {
      const owner = forms.find((form) => !settled.has(form.id) && wasTypedFor(draft, form));
      return owner && !settled.has(id) ? [{ id, draft, owner }] : [];
    });
    if (moves.length === 0) return;
    const all = new Map(this.state.all);
    for (const { id } of moves) all.delete(id);
    for (const { draft, owner } of moves) {
      // Its transition has gone, so it gets an id that no form has.
      const displaced = all.get(owner.id);
      if (displaced) all.set(`${++this.displacements}`, displaced);
      all.set(owner.id, { ...draft, title: owner.title });
    }
    this.update({ all });
  }

  discard(id: string): void {
    this.update({ all: new Map([...this.state.all].filter(([other]) => other !== id)) });
  }
}
