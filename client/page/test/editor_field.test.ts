// What a field does with a text that comes from the files.
import { history, undo } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { expect, test } from "vitest";
import { externalChange } from "../src/workbench/editor/external_change";

test("undo in a field takes back what was typed, and not another editor's change", () => {
  let { state } = EditorState.create({ doc: "a: 1\nb: 1", extensions: history() }).update({
    changes: { from: 4, insert: "0" },
  });
  state = externalChange(state, "a: 10\nb: 2")?.state ?? state;
  undo({ state, dispatch: (undone) => (state = undone.state) });
  expect(state.doc.toString()).toBe("a: 1\nb: 2");
});
