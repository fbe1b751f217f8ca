// The text that belongs to an entry: its own, and the comments that describe it.
import {
  columnOf,
  indentationOf,
  lineAt,
  lineEnd,
  lineStart,
  nextLine,
  previousLineEnd,
  shift,
  startsLine,
} from "./lines";
import type { SourceFile } from "./source_file";
import { type Entry, isBlockCollection, type Range } from "./syntax_tree";

const isComment = (line: string) => line.trimStart().startsWith("#");

/** The end of the entry's last line, or of the comments below it that are indented further. */
export function endOfLines({ text }: SourceFile, entry: Entry): number {
  const column = columnOf(text, entry.start);
  let end = lineEnd(text, entry.end);
  for (let next = nextLine(text, end); next < text.length; next = nextLine(text, end)) {
    const line = lineAt(text, next);
    if (!isComment(line) || indentationOf(line) <= column) break;
    end = lineEnd(text, next);
  }
  return end;
}

/** The first of the comments that stand right above the entry, in line with it; or its start. */
function startOfComments({ text }: SourceFile, entry: Entry): number {
  const column = columnOf(text, entry.start);
  if (!startsLine(text, entry.start)) return entry.start;
  for (let start = entry.start; lineStart(text, start) > lineStart(text, 0);) {
    const above = previousLineEnd(text, start);
    const line = lineAt(text, above);
    if (!isComment(line) || indentationOf(line) !== column) return start;
    start = lineStart(text, above) + column;
  }
  // Comments at the very top are about the whole file.
  return entry.start;
}

/** Whether the entry shares no line with its siblings, or with the brackets round them. */
export function hasOwnLines({ text }: SourceFile, entry: Entry): boolean {
  const rest = text.slice(entry.end, lineEnd(text, entry.end));
  return startsLine(text, entry.start) && /^\s*,?\s*(#|$)/.test(rest);
}

/** An entry with its comments. It has neither the first indentation nor the last line break. */
export function spanOf(file: SourceFile, entry: Entry): Range {
  if (entry.parent?.isFlow && !hasOwnLines(file, entry)) return entry;
  return { start: startOfComments(file, entry), end: endOfLines(file, entry) };
}

/** The text of a range, as if the line that it starts on were not indented. */
export function textOf({ text }: SourceFile, range: Range, column?: number): string {
  column ??= indentationOf(lineAt(text, range.start));
  return shift(text.slice(range.start, range.end), -column);
}

/** The lines of a value that starts below its key or its dash, with the comments among them. */
export function blockValueRange(file: SourceFile, entry: Entry): Range {
  const below = nextLine(file.text, entry.start);
  return { start: below + file.text.slice(below).search(/\S/), end: endOfLines(file, entry) };
}

/** An entry's value as a YAML text of its own. */
export function valueText(file: SourceFile, entry: Entry): string {
  const column = columnOf(file.text, entry.valueStart);
  if (!isBlockCollection(entry)) {
    const range = { start: entry.valueStart, end: entry.end };
    return textOf(file, range, entry.parent?.isFlow ? undefined : columnOf(file.text, entry.start));
  }
  const range = startsLine(file.text, entry.valueStart)
    ? blockValueRange(file, entry)
    : { start: entry.valueStart, end: endOfLines(file, entry) };
  return textOf(file, range, column);
}

/** A pair and its comments as a YAML text of its own, to be put somewhere else. */
export function copyPair(file: SourceFile, entry: Entry): string {
  if (!entry.parent?.isFlow) return textOf(file, spanOf(file, entry));
  const key = file.text.slice(entry.start, entry.key?.end);
  return withComments(file, entry, `${key}: ${valueText(file, entry)}`.trimEnd());
}

/** An entry's value, with the entry's comments, as a YAML text of its own. */
export function copyValue(file: SourceFile, entry: Entry): string {
  return withComments(file, entry, valueText(file, entry));
}

function withComments(file: SourceFile, entry: Entry, yaml: string): string {
  const span = spanOf(file, entry);
  const above = textOf(file, { start: span.start, end: entry.start }).replace(/ +$/, "");
  if (!isBlockCollection(entry)) {
    const head = file.text.slice(entry.afterIndicator ?? entry.valueStart, entry.valueStart);
    const before = Array.from(head.matchAll(/#.*/g), ([comment]) => `${comment}\n`).join("");
    const after = textOf(
      file,
      { start: entry.end, end: span.end },
      columnOf(file.text, entry.start),
    );
    return above + before + yaml + after.replace(/^\s*,/, "");
  }
  const headEnd = Math.min(entry.valueStart, lineEnd(file.text, entry.start));
  const beside = file.text.slice(entry.afterIndicator, headEnd).trim();
  return above + (beside && `${beside}\n`) + yaml;
}
