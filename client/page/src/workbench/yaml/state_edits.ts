// Adds, renames, moves, reorders and deletes states.
import { addressOf, bodyIn, type Change, describeState } from "./change";
import { pruneEntry, swapEntry } from "./collections";
import { EditError } from "./edit_error";
import { addUnder } from "./keys";
import { isWithin, joinPath, type Outline, type StateSource } from "./outline";
import type { SourceFile } from "./source_file";
import { copyPair } from "./spans";
import { quoteOfKeys, writeScalar } from "./style";
import { descendants, type Entry, pairOf, pairsOf, type Token } from "./syntax_tree";

function assertFree(outline: Outline, parent: StateSource, name: string): void {
  if (name.trim() === "") throw new EditError("A state needs a name.");
  if (name.includes("/")) throw new EditError(`A name cannot have "/", which joins a path.`);
  if (outline.states.has(joinPath(parent.path, name))) {
    throw new EditError(`${describeState(parent)} already has a state named "${name}".`);
  }
}

function childState(outline: Outline, path: string): StateSource & { parent: StateSource } {
  const { parent, ...state } = outline.state(path);
  if (!parent) throw new EditError("This is the machine itself, and not one of its states.");
  return { ...state, parent };
}

function keyOf({ key }: Entry): Token {
  if (!key) throw new TypeError("a state has a key");
  return key;
}

export function addState(outline: Outline, parentPath: string, name: string): Change {
  const parent = outline.state(parentPath);
  assertFree(outline, parent, name);
  const address = addressOf(parent);
  const key = writeScalar(name, false, quoteOfKeys(pairsOf(pairOf(parent.entry, "states"))));
  const leavesValuesOut = descendants(parent.file.root).some(
    (entry) => entry.address.at(-2) === "states" && entry.valueStart === entry.end,
  );
  const yaml = leavesValuesOut ? `${key}:` : `${key}: {}`;
  return { file: parent.file, apply: (file) => addUnder(file, address, "states", "map", yaml) };
}

export function renameState(outline: Outline, path: string, name: string): Change {
  const state = childState(outline, path);
  const from = addressOf(state);
  if (name !== keyOf(state.entry).text) assertFree(outline, state.parent, name);
  const apply = (file: SourceFile) => {
    const entry = file.get(from);
    const key = keyOf(entry);
    return file.splice(key, writeScalar(name, entry.parent?.isFlow === true, key.quote));
  };
  return { file: state.file, apply, moves: { from, to: [...from.slice(0, -1), name] } };
}

export function moveState(outline: Outline, path: string, parentPath: string): Change {
  const state = childState(outline, path);
  const parent = outline.state(parentPath);
  const name = keyOf(state.entry).text;
  if (isWithin(parentPath, path)) throw new EditError("A state cannot go inside itself.");
  assertFree(outline, parent, name);
  const from = addressOf(state);
  const into = addressOf(bodyIn(parent, state.file));
  const apply = (file: SourceFile) => {
    // Adding comes first, so that an ancestor is never empty, which would lose its style.
    const added = addUnder(file, into, "states", "map", copyPair(file, file.get(from)));
    return pruneEntry(added, from);
  };
  return { file: state.file, apply, moves: { from, to: [...into, "states", name] } };
}

export function reorderState(outline: Outline, path: string, step: -1 | 1): Change {
  const state = childState(outline, path);
  const address = addressOf(state);
  return { file: state.file, apply: (file) => swapEntry(file, address, step) };
}

export function deleteState(outline: Outline, path: string): Change {
  const state = childState(outline, path);
  const from = addressOf(state);
  return {
    file: state.file,
    apply: (file) => pruneEntry(file, from),
    moves: { from, to: undefined },
    drops: [state.entry],
  };
}
