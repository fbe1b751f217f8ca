// Undo and redo, with their keys, and the outcome of the last edit.
import { memo, useCallback, useEffect } from "react";
import { useStore } from "../session/store";
import type { Editor } from "./use_editor";

export const EditorToolbar = memo(function EditorToolbar({ editor }: { editor: Editor }) {
  const { session, drafts, perform, readOnly, outcome } = editor;
  const { done, undone } = useStore(session);
  const isWritable = editor.disk !== undefined;
  const undo = useCallback(() => void perform("Undone", () => session.undo()), [perform, session]);
  const redo = useCallback(() => void perform("Redone", () => session.redo()), [perform, session]);

  useEffect(() => {
    if (!isWritable) return;
    const press = (event: KeyboardEvent) => {
      const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
      const key = event.key.toLowerCase();
      if (isTyping || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) redo();
      else undo();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [isWritable, undo, redo]);

  useEffect(() => {
    const warn = (event: Event) => drafts.state.all.size > 0 && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [drafts]);

  if (readOnly !== undefined)
    return <p className="editor-toolbar editor-muted">Read-only: {readOnly}</p>;
  return (
    <div className="editor-toolbar" role="group" aria-label="Editing">
      <span role="status" className={outcome?.isRefusal ? "editor-refusal" : "editor-muted"}>
        {outcome?.text}
      </span>
      <button disabled={done.length === 0} title={done.at(-1)?.label} onClick={undo}>
        Undo
      </button>
      <button disabled={undone.length === 0} title={undone.at(-1)?.label} onClick={redo}>
        Redo
      </button>
    </div>
  );
});
