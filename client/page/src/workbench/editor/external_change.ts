// A change to a field's text that came from the files, and not from the user.
import { type EditorState, Transaction } from "@codemirror/state";

export const isExternal = (change: Transaction) => change.annotation(Transaction.remote) === true;

/** Replaces only the part that differs, so that the cursor and the scrolling stay. */
export function externalChange(state: EditorState, value: string): Transaction | undefined {
  const old = state.doc.toString();
  if (old === value) return undefined;
  const most = Math.min(old.length, value.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === value[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === value.at(-1 - tail)) tail++;
  return state.update({
    changes: { from: head, to: old.length - tail, insert: value.slice(head, value.length - tail) },
    // Undoing it would make a draft that reverts another editor's change, with no conflict to show.
    annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
  });
}
