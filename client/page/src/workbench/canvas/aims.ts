// Edits that end with pointing at a state, whether by a drag, a click or a search.
import type { CanvasEditing } from "../editor/canvas_editing";
import {
  contains,
  describe,
  type GraphState,
  type GraphTransition,
  isState,
  type Part,
} from "./model/graph";

/** "source" and "target" are for an end of a transition, and the others for a state. */
export type AimType = "connect" | "move" | "source" | "target";

export interface Aim {
  /** What to point at. */
  readonly prompt: string;
  /** The state that pointing at this one means, if any. Empty canvas is the machine itself. */
  resolve(state: GraphState, isDrag: boolean): GraphState | undefined;
  finish(state: GraphState): unknown;
}

function connecting(editing: CanvasEditing, source: GraphState): Aim {
  return {
    prompt: `Choose the target of a transition from ${source.parent ? source.name : "any state"}`,
    // A drag that comes back to where it began, or to the space around that, is given up.
    resolve: (state, isDrag) =>
      state.parent && !(isDrag && contains(state, source)) ? state : undefined,
    finish: (target) => editing.addTransition(source.path, target.path),
  };
}

export function moving(editing: CanvasEditing, moved: GraphState): Aim {
  return {
    prompt: `Choose where to move ${moved.name}: a state, or empty canvas for the top level`,
    resolve(state, isDrag) {
      // A slip of the hand should not turn a plain state into a group.
      const parent = isDrag && state.children.length === 0 ? state.parent : state;
      return parent === moved.parent || contains(moved, parent) ? undefined : parent;
    },
    finish: (parent) => editing.moveState(moved.path, parent.path),
  };
}

export function reconnecting(
  editing: CanvasEditing,
  transition: GraphTransition,
  end: "source" | "target",
): Aim {
  const present = end === "source" ? [transition.source] : transition.targets;
  return {
    prompt: `Choose a new ${end} for ${describe(transition)}`,
    resolve(state, isDrag) {
      // Dropped on empty canvas, an arrow would otherwise come to lead from any state.
      const isRefused = !state.parent && (isDrag || end === "target");
      return isRefused || present.includes(state) ? undefined : state;
    },
    finish: (state) => editing.reconnectTransition(transition.id, { [end]: state.path }),
  };
}

export function aimOf(type: AimType, part: Part, editing: CanvasEditing): Aim {
  if (isState(part)) return type === "move" ? moving(editing, part) : connecting(editing, part);
  return reconnecting(editing, part, type === "source" ? "source" : "target");
}
