// Editing a machine's files from the workbench.
import "./editor.css";

export type { CanvasEditing } from "./canvas_editing";
export { ProblemList } from "./problem_list";
export { SelectionPanel } from "./selection_panel";
export { EditorToolbar } from "./toolbar";
export { type Editor, useEditor } from "./use_editor";
