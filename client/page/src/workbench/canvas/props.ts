// What the workbench gives the canvas.
import type { EntityDetails } from "../api/entities";
import type { Problem } from "../api/files";
import type { Kind } from "../api/kinds";
import type { Breakpoint } from "../api/room";
import type { CanvasEditing } from "../editor/canvas_editing";
import type { Selection } from "../selection";

export interface MachineCanvasProps {
  /** Each new object is laid out afresh. */
  readonly kind: Kind;
  readonly details: EntityDetails | undefined;
  /** The ids of the transitions of the last change of state. */
  readonly lastTaken: readonly string[];
  readonly selection: Selection | undefined;
  readonly onSelect: (selection: Selection | undefined) => void;
  /** Those of other kinds and entities are passed over. */
  readonly breakpoints: readonly Breakpoint[];
  readonly problems: readonly Problem[];
  readonly onToggleBreakpoint: (selection: Selection) => void;
  readonly onForce: ((path: string) => void) | undefined;
  readonly editing: CanvasEditing | undefined;
}
