// The edits that the canvas and the panel ask for: each has a label, and says what to select after.
import { lastName } from "../words";
import type { StructuralEdit, Subject } from "../yaml/edit";
import type { Values } from "../yaml/keys";
import { isWithin, joinPath, type Outline, parentPath, splitTransitionId } from "../yaml/outline";
import { writeScalar } from "../yaml/style";
import { describeSubject, nextTransitionId } from "./forms";

export function labelOf(edit: StructuralEdit): string {
  switch (edit.type) {
    case "add-state":
      return `Add ${edit.name}`;
    case "rename-state":
      return `Rename ${lastName(edit.path)} to ${edit.name}`;
    case "move-state":
      return `Move ${lastName(edit.path)} ${edit.parent ? `into ${edit.parent}` : "to the top"}`;
    case "reconnect-transition":
      return `Reconnect ${describeSubject({ type: "transition", id: edit.id })}`;
    case "reorder":
      return `Move ${describeSubject(edit.subject)} ${edit.step < 0 ? "earlier" : "later"}`;
    case "delete":
      return `Delete ${describeSubject(edit.subject)}`;
  }
}

/** What the edit was about, by the name that it has afterwards. `outline` is from before. */
export function subjectAfter(outline: Outline, edit: StructuralEdit): Subject | undefined {
  switch (edit.type) {
    case "add-state":
      return { type: "state", path: joinPath(edit.parent, edit.name) };
    case "rename-state":
      return { type: "state", path: joinPath(parentPath(edit.path), edit.name) };
    case "move-state":
      return { type: "state", path: joinPath(edit.parent, lastName(edit.path)) };
    case "reconnect-transition": {
      const { path } = splitTransitionId(edit.id);
      const { source = path } = edit.ends;
      return {
        type: "transition",
        id: source === path ? edit.id : nextTransitionId(outline, source),
      };
    }
    case "reorder": {
      if (edit.subject.type === "state") return edit.subject;
      const { path, index } = splitTransitionId(edit.subject.id);
      return { type: "transition", id: `${path}#${index + edit.step}` };
    }
    case "delete":
      return undefined;
  }
}

/** The first values of a new transition. One whose target is already active has to restart it. */
export function valuesTowards(outline: Outline, source: string, target: string): Values {
  const to = writeScalar(outline.findName(target, source) ?? target, false);
  return { to, reenter: isWithin(source, target) ? "true" : "" };
}
