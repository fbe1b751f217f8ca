// Turns an edit of a machine into new texts for its files.
import type { Reference, Rename } from "../api/files";
import { addressOf, type Change } from "./change";
import { setKeys, type Values } from "./keys";
import { Outline, type Source } from "./outline";
import { type Expectations, expectReferences, keepReferences } from "./references";
import { type Files, type SourceFile, withFiles } from "./source_file";
import { replaceRange } from "./source_text";
import { spanOf } from "./spans";
import * as states from "./state_edits";
import { type Address, pairOf } from "./syntax_tree";
import * as transitions from "./transition_edits";

/** A state or a transition. The machine itself is the state "". */
export type Subject =
  | { readonly type: "state"; readonly path: string }
  | { readonly type: "transition"; readonly id: string };

/** The references to states are rewritten to suit these edits. */
export type StructuralEdit = Readonly<
  | { type: "add-state"; parent: string; name: string }
  | { type: "rename-state"; path: string; name: string }
  | { type: "move-state"; path: string; parent: string }
  | { type: "reconnect-transition"; id: string; ends: transitions.Ends }
  | { type: "reorder"; subject: Subject; step: -1 | 1 }
  | { type: "delete"; subject: Subject }
>;

/** What the user types changes nothing but its own place. */
export type TypedEdit = Readonly<
  | { type: "add-transition"; source: string; values: Values }
  | { type: "set-keys"; subject: Subject; values: Values }
  | { type: "set-source"; subject: Subject; text: string }
>;

export type Edit = StructuralEdit | TypedEdit;

export interface Edited {
  /** All the files. Those that the edit leaves alone are the same objects as before. */
  readonly files: Files;
  readonly renames: readonly Rename[];
  readonly expected: Expectations;
}

export const sourceOf = (outline: Outline, subject: Subject): Source =>
  subject.type === "state" ? outline.state(subject.path) : outline.transition(subject.id);

function changeFor(outline: Outline, edit: Edit): Change {
  switch (edit.type) {
    case "add-state":
      return states.addState(outline, edit.parent, edit.name);
    case "rename-state":
      return states.renameState(outline, edit.path, edit.name);
    case "move-state":
      return states.moveState(outline, edit.path, edit.parent);
    case "add-transition":
      return transitions.addTransition(outline, edit.source, edit.values);
    case "reconnect-transition":
      return transitions.reconnectTransition(outline, edit.id, edit.ends);
    case "reorder":
      return edit.subject.type === "state"
        ? states.reorderState(outline, edit.subject.path, edit.step)
        : transitions.reorderTransition(outline, edit.subject.id, edit.step);
    case "delete":
      return edit.subject.type === "state"
        ? states.deleteState(outline, edit.subject.path)
        : transitions.deleteTransition(outline, edit.subject.id);
    case "set-keys": {
      const source = sourceOf(outline, edit.subject);
      const drops = Object.keys(edit.values).flatMap((key) => pairOf(source.entry, key) ?? []);
      const apply = (file: SourceFile) => setKeys(file, addressOf(source), edit.values);
      return { file: source.file, apply, drops };
    }
    case "set-source": {
      const { file, entry } = sourceOf(outline, edit.subject);
      const span = spanOf(file, entry);
      return { file, apply: () => replaceRange(file, span, edit.text.trimEnd()), drops: [span] };
    }
  }
}

function renamesOf({ file, moves }: Change, edited: SourceFile): Rename[] {
  const placeIn = (version: SourceFile, address: Address) => {
    const { key, start } = version.get(address);
    return version.placeOf(start + (key?.quote.length ?? 0));
  };
  if (!moves?.to) return [];
  return [{ place: placeIn(file, moves.from), new_place: placeIn(edited, moves.to) }];
}

/**
 * Throws an EditError if the edit cannot be made safely. `references` are those that the compiler
 * finds in `files`. The result is yet to be compiled, and then given to `verifyReferences`.
 */
export function applyEdit(
  files: Files,
  behaviourFile: string,
  references: readonly Reference[],
  edit: Edit,
): Edited {
  const outline = new Outline(files, behaviourFile);
  const change = changeFor(outline, edit);
  const isTyped = "values" in edit || "text" in edit;
  const prepared = isTyped
    ? { files, expected: expectReferences(files, change, references) }
    : keepReferences(files, change, references);
  const edited = change.apply(prepared.files.get(change.file.path) ?? change.file);
  const after = withFiles(prepared.files, edited);
  // A file that is no longer included takes its references with it.
  const { paths } = new Outline(after, behaviourFile);
  const expected = prepared.expected.filter(
    ({ reference: { file } }) => paths.has(file) || !outline.paths.has(file),
  );
  return { files: after, renames: renamesOf(change, edited), expected };
}
