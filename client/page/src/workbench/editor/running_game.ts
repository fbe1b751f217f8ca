// Compares the game that a room is running with the files, which are ahead of it until it reloads.
import { roomPath } from "../api/admin";
import type { FileText } from "../api/files";
import type { Kind } from "../api/kinds";
import type { Status } from "../api/room";
import { EditError } from "../yaml/edit_error";
import { type Outline, splitTransitionId } from "../yaml/outline";
import type { SourceFile } from "../yaml/source_file";
import { readRange, wholeFile } from "../yaml/source_text";
import type { Routes } from "./disk";

export const sourcePath = (room: string, file: string) =>
  `${roomPath(room)}/source?path=${encodeURIComponent(file)}`;

async function isRunning(routes: Routes, room: string, file: SourceFile): Promise<boolean> {
  const { text } = await routes.get<FileText>(sourcePath(room, file.path));
  return text === readRange(file, wholeFile(file));
}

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
  const numbered = bodies.slice(0, bodies.findIndex((body) => body.file === file) + 1);
  const running = await Promise.all(numbered.map((body) => isRunning(routes, room, body.file)));
  const kind = await routes.get<Kind>(`${roomPath(room)}/kinds/${encodeURIComponent(shown.name)}`);
  const isSame = JSON.stringify(kind.transitions) === JSON.stringify(shown.transitions);
  if (!isSame || running.includes(false)) {
    throw new EditError("The game has yet to load the last change. If it is paused, step it.");
  }
}

const pollMilliseconds = 100;
/** Enough for the server to bake a large level. */
const mostPolls = 600;

/**
 * A paused room reloads on its first tick after the server has compiled the files. This waits for
 * that, and calls `step` once. It gives up if the room is resumed or `isWanted` turns false.
 */
export async function stepToReload(
  routes: Routes,
  room: string,
  file: SourceFile,
  step: () => void,
  isWanted: () => boolean,
): Promise<void> {
  for (let polls = 0; polls < mostPolls; polls++) {
    await new Promise((resolve) => setTimeout(resolve, pollMilliseconds));
    const { paused, reload_waiting } = await routes.get<Status>(roomPath(room));
    if (!paused || !isWanted() || (await isRunning(routes, room, file))) return;
    if (!reload_waiting) continue;
    step();
    return;
  }
}
