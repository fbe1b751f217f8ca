// What each kind of edit works out, before the references to states are taken into account.
import { EditError } from "./edit_error";
import type { Source, StateSource } from "./outline";
import type { SourceFile } from "./source_file";
import type { Address, Range } from "./syntax_tree";

export interface Change {
  /** The one file that it edits. */
  readonly file: SourceFile;
  /** It finds entries by address, so it also works on the file once references are rewritten. */
  readonly apply: (file: SourceFile) => SourceFile;
  /** A state that gets another address, or none. */
  readonly moves?: { readonly from: Address; readonly to: Address | undefined };
  /** A transition that goes to the state at another address. */
  readonly carries?: { readonly range: Range; readonly to: Address };
  /** The text that it removes or replaces. The references in it no longer matter. */
  readonly drops?: readonly Range[];
}

export const describeState = ({ path }: StateSource) => (path ? `"${path}"` : "The machine");

/** The entry's address, unless an alias leads to it. */
export function addressOf({ file, entry }: Source): Address {
  return file.get(entry.address).address;
}

/** The part of a state that is in a file. Text that changed files would lose that file's tuning. */
export function bodyIn(state: StateSource, file: SourceFile): Source {
  const body = state.bodies.find((each) => each.file === file);
  if (body) return body;
  throw new EditError(
    `${describeState(state)} is in ${state.file.path}, and nothing can be moved there from ${file.path}.`,
  );
}
