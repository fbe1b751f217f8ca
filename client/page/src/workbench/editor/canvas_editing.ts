// The edits that the canvas can ask for.
import type { Selection } from "../selection";

/** Each edit resolves to whether it was done. If it was not, the editor's toolbar says why. */
export interface CanvasEditing {
  /** The machine itself is the state "". */
  whyReadOnly(selection: Selection): string | undefined;
  addState(parent: string, name: string): Promise<boolean>;
  renameState(path: string, name: string): Promise<boolean>;
  moveState(path: string, parent: string): Promise<boolean>;
  /** Opens a draft in the side panel, since a transition with no condition is taken at once. */
  addTransition(source: string, target: string): void;
  reconnectTransition(id: string, ends: { source?: string; target?: string }): Promise<boolean>;
  remove(selection: Selection): Promise<boolean>;
}
