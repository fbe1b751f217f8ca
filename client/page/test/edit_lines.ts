// Works out, by indentation and not by parsing, which lines of a file an edit has no reason to touch.
import { expect } from "vitest";
import type { Kind } from "../src/workbench/api/kinds";
import { type Edit, sourceOf } from "../src/workbench/yaml/edit";
import { Outline } from "../src/workbench/yaml/outline";
import type { Files } from "../src/workbench/yaml/source_file";

const depthOf = (line = "") => line.search(/\S/) + (/^\s*- /.test(line) ? 0.5 : 0);
const isComment = (line = "") => /^\s*#/.test(line);
const isBlank = (line = "") => line.trim() === "";

/** The nearest line above that is indented less. */
function parentOf(lines: readonly string[], index: number): number {
  const isOuter = (line: string) =>
    !isBlank(line) && !isComment(line) && depthOf(line) < depthOf(lines[index]);
  return lines.slice(0, Math.max(0, index)).map(isOuter).lastIndexOf(true);
}

/** A line, those nested under it, the comments right above it, and the blank lines round those. */
function blockAt(lines: readonly string[], index: number): number[] {
  const isInside = (i: number) =>
    i < lines.length && (isBlank(lines[i]) || depthOf(lines[i]) > depthOf(lines[index]));
  let [first, last] = [index, index];
  while (isComment(lines[first - 1])) first--;
  while (first > 0 && isBlank(lines[first - 1])) first--;
  while (isInside(last + 1)) last++;
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

/** As `blockAt`, with the key of its collection and that key's state, which it may leave empty. */
function removableAt(lines: readonly string[], index: number): number[] {
  const key = parentOf(lines, index);
  const gap = blockAt(lines, key).filter((i) => isBlank(lines[i]));
  return [...blockAt(lines, index), key, ...gap, parentOf(lines, key)];
}

/** The line that opens the list item which a line is a key of, or else that line. */
function itemAt(lines: readonly string[], index: number): number {
  const parent = parentOf(lines, index);
  return /^\s*- /.test(lines[parent] ?? "") && !/^\s*- /.test(lines[index] ?? "") ? parent : index;
}

/** The lines of a file that an edit may change. */
export function ownLines(files: Files, kind: Kind, edit: Edit, path: string): number[] {
  const outline = new Outline(files, kind.file);
  const lines = files.get(path)?.text.split("\n") ?? [];
  const lineOf = (name: string) => {
    const isState = outline.states.has(name);
    const subject = isState
      ? ({ type: "state", path: name } as const)
      : ({ type: "transition", id: name } as const);
    const { file, entry } = sourceOf(outline, subject);
    return file.path === path ? [file.placeOf(entry.start).line - 1] : [];
  };
  // A collection that gains an entry changes if it was empty, or a single item, or on one line.
  const growing = (name: string, key: string) =>
    lineOf(name).flatMap((line) => {
      const within = name === "" ? [...lines.keys()] : blockAt(lines, line);
      const keys = within.filter((i) => lines[i]?.trimStart().startsWith(`${key}:`));
      const isInline = (i: number) => /: [[{]/.test(lines[i] ?? "");
      const isSingle = (i: number) => key === "transitions" && /^\s*\w/.test(lines[i + 1] ?? "");
      return [
        line,
        ...keys.filter(isInline),
        ...keys.filter(isSingle).flatMap((i) => blockAt(lines, i)),
      ];
    });
  const naming = (...paths: string[]) => {
    const names = paths.map((each) => each.slice(each.lastIndexOf("/") + 1));
    return [...lines.keys()].filter((i) =>
      names.some((name) => lines[i]?.replaceAll("''", "'").includes(name)),
    );
  };
  const inside = (state: string) =>
    [...outline.states.keys()].filter((each) => `${each}/`.startsWith(`${state}/`));
  const removable = (indices: number[]) =>
    indices.flatMap((i) => removableAt(lines, itemAt(lines, i)));
  const name =
    "subject" in edit ? ("id" in edit.subject ? edit.subject.id : edit.subject.path) : "";

  switch (edit.type) {
    case "add-state":
      return [...growing(edit.parent, "states"), ...naming(edit.name)];
    case "rename-state":
      return naming(edit.path, edit.name);
    case "move-state":
      return [
        ...removable(lineOf(edit.path)),
        ...growing(edit.parent, "states"),
        ...naming(...inside(edit.path)),
      ];
    case "add-transition":
      return growing(edit.source, "transitions");
    case "reconnect-transition":
      return [
        ...removable(lineOf(edit.id)),
        ...growing(edit.ends.source ?? edit.id, "transitions"),
      ];
    case "delete":
      return removable([...lineOf(name), ...naming(...inside(name))]);
    case "reorder":
    case "set-keys":
    case "set-source":
      return lineOf(name).flatMap((line) => blockAt(lines, line));
  }
}

/** Every line but the `own` ones must still be there, byte for byte and in order. */
export function expectOtherLines(
  before: string,
  after: string,
  own: readonly number[],
  note: string,
) {
  const rest = after.split("\n");
  const lost = before.split("\n").filter((line, index) => {
    if (own.includes(index)) return false;
    const found = rest.indexOf(line);
    rest.splice(0, found + 1);
    return found < 0;
  });
  expect(lost, note).toEqual([]);
}
