// The edits that the canvas and the panel ask for: each has a label, and says what to select after.
import { roomPath } from "../api/admin";
import type { FileText } from "../api/files";
import type { Kind } from "../api/kinds";
import type { StructuralEdit, Subject } from "../yaml/edit";
import { EditError } from "../yaml/edit_error";
import type { Values } from "../yaml/keys";
import { withLineFeeds } from "../yaml/lines";
import {
  isWithin,
  joinPath,
  lastName,
  type Outline,
  parentPath,
  splitTransitionId,
} from "../yaml/outline";
import { writeScalar } from "../yaml/style";
import type { Routes } from "./disk";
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
  return isWithin(source, target) ? { to, reenter: "true" } : { to };
}

export const sourcePath = (room: string, file: string) =>
  `${roomPath(room)}/source?path=${encodeURIComponent(file)}`;

/**
 * The canvas shows the running game, and knows a transition only by its number. If the files are
 * ahead of the canvas, that number may be another transition's.
 */
export async function assertShown(
  routes: Routes,
  room: string,
  shown: Kind,
  outline: Outline,
  id: string,
): Promise<void> {
  const { bodies } = outline.state(splitTransitionId(id).path);
  const { file } = outline.transition(id);
  const earlier = bodies.slice(0, bodies.findIndex((body) => body.file === file) + 1);
  const running = await Promise.all(
    earlier.map((body) => routes.get<FileText>(sourcePath(room, body.file.path))),
  );
  const kind = await routes.get<Kind>(`${roomPath(room)}/kinds/${encodeURIComponent(shown.name)}`);
  const isCurrent =
    JSON.stringify(kind.transitions) === JSON.stringify(shown.transitions) &&
    running.every(({ text }, i) => plain(text) === plain(earlier[i]?.file.text ?? ""));
  if (!isCurrent) {
    throw new EditError("The game has yet to load the last change. If it is paused, step it.");
  }
}

const plain = (text: string) => withLineFeeds(text).replace(/^\uFEFF/, "");
