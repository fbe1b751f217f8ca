// Says why something cannot be edited.
import type { Kind, Place } from "../api/kinds";
import type { Selection } from "../selection";
import { EditError } from "../yaml/edit_error";
import type { Outline, Source } from "../yaml/outline";
import { isYaml } from "../yaml/source_file";
import { type Disk, errorsIn } from "./disk";

/** Where the running game has it. */
export function placeOf(kind: Kind, selection: Selection): Place | undefined {
  const layer = "layer" in selection ? kind.layers[selection.layer] : undefined;
  switch (selection.type) {
    case "state":
      return kind.states.find(({ path }) => path === selection.path)?.place;
    case "transition":
      return kind.transitions.find(({ id }) => id === selection.id)?.place;
    case "animator-state":
      return layer?.states.find(({ path }) => path === selection.path)?.place;
    case "animator-transition":
      return layer?.transitions.find(({ id }) => id === selection.id)?.place;
  }
}

/** Where the files on disk have it. */
export function findSource(outline: Outline, selection: Selection): Source | undefined {
  if (selection.type === "state") return outline.states.get(selection.path);
  return selection.type === "transition" ? outline.findTransition(selection.id) : undefined;
}

/** Why a file's text cannot be written, even as a whole. */
export function whyUnwritable({ list, files }: Disk, path: string): string | undefined {
  const listed = list.files.find((file) => file.path === path);
  if (!listed) return `${path} is not in the game's folder.`;
  if (list.read_only || listed.read_only) return list.read_only || listed.read_only;
  return files.has(path) ? undefined : `${path} cannot be edited here.`;
}

export function whyReadOnly(disk: Disk, outline: Outline, kind: Kind, selection: Selection) {
  const source = findSource(outline, selection);
  const path = source?.file.path ?? placeOf(kind, selection)?.file ?? kind.file;
  if (!isYaml(path)) return `${path} is read-only. Turn it into YAML with "statecast import".`;
  const unwritable = whyUnwritable(disk, path);
  if (unwritable !== undefined) return unwritable;
  if ("layer" in selection) return "An animator is edited as text.";
  const [error] = errorsIn(disk.list.problems);
  if (error) return `${error.file} has an error, so this is the last version that worked.`;
  if (source) return undefined;
  const tree = disk.files.get(path)?.tree;
  return tree instanceof EditError ? tree.message : "The files no longer have this.";
}
