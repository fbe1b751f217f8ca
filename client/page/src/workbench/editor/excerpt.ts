// Cuts what is written at a place out of a file of any format, to be read.
import type { Place } from "../api/kinds";
import { EditError } from "../yaml/edit_error";
import { readValues, type Values } from "../yaml/keys";
import { indentationOf, shift, withLineFeeds } from "../yaml/lines";
import type { SourceFile } from "../yaml/source_file";
import { readRange, wholeFile } from "../yaml/source_text";
import { spanOf } from "../yaml/spans";

export interface Excerpt {
  readonly text: string;
  readonly firstLine: number;
  /** Its keys, if it is YAML. */
  readonly values: Values;
}

/** An element of SCXML ends where its indentation does, and an object of Unity's at the next one. */
function linesFrom(text: string, line: number): string {
  const [first = "", ...rest] = withLineFeeds(text)
    .split("\n")
    .slice(line - 1);
  const margin = indentationOf(first);
  const end = rest.findIndex((next) =>
    first.startsWith("---")
      ? next.startsWith("---")
      : next.trim() !== "" && indentationOf(next) <= margin,
  );
  const inside = end < 0 ? rest : rest.slice(0, end);
  const closing = rest[end]?.startsWith(`${" ".repeat(margin)}</`) ? [rest[end]] : [];
  return shift([first.trimStart(), ...inside, ...closing].join("\n"), -margin).trimEnd();
}

/** The place of a state is its key's. That of a transition is its map's, and so maybe a key's too. */
export function excerptAt(
  file: SourceFile,
  place: Place,
  of: "machine" | "state" | "transition",
): Excerpt {
  const isParsed = !(file.tree instanceof EditError);
  if (of === "machine" || place.line === 0) {
    const values = isParsed && of === "machine" ? readValues(file, file.root) : {};
    return { text: readRange(file, wholeFile(file)), firstLine: 1, values };
  }
  if (!isParsed)
    return { text: linesFrom(file.text, place.line), firstLine: place.line, values: {} };
  const offset = file.offsetOf(place);
  const inner = file.entryAt(offset);
  const entry =
    of === "transition" && inner.key?.start === offset ? (inner.parent ?? inner) : inner;
  const span = spanOf(file, entry);
  const firstLine = file.placeOf(span.start).line;
  return { text: readRange(file, span), firstLine, values: readValues(file, entry) };
}
