// Reads and replaces a stretch of a file as a user sees it: unindented, and with line feeds.
import { indentationOf, lineAt, lineStart, shift, withBreaksOf, withLineFeeds } from "./lines";
import { SourceFile } from "./source_file";
import { textOf } from "./spans";
import type { Range } from "./syntax_tree";

export function wholeFile({ text }: SourceFile): Range {
  return { start: lineStart(text, 0), end: text.length };
}

/** How far the lines of a range are indented in the file, and not in an editor. */
export const marginOf = ({ text }: SourceFile, { start }: Range) =>
  start === lineStart(text, 0) ? 0 : indentationOf(lineAt(text, start));

export const readRange = (file: SourceFile, range: Range) =>
  textOf(file, range, marginOf(file, range));

const linesOf = (text: string) => text.split(/(?<=\n)/);

/** The lines that were not changed keep their very bytes, even a comment left of the margin. */
export function replaceRange(file: SourceFile, range: Range, typed: string): SourceFile {
  const written = linesOf(file.text.slice(range.start, range.end));
  const [old, lines] = [linesOf(readRange(file, range)), linesOf(withLineFeeds(typed))];
  const isSame = (index: number) => old.at(index) === lines.at(index);
  const most = Math.min(old.length, lines.length);
  let [head, tail] = [0, 0];
  while (head < most && isSame(head)) head++;
  // The first line starts after its indentation, so it cannot stand in for another.
  const first = Math.max(1, head);
  while (first + tail < most && isSame(-1 - tail)) tail++;

  const between = new Map(old.slice(first).map((line, index) => [line, written[first + index]]));
  const start = range.start + written.slice(0, head).join("").length;
  const indented = linesOf(withBreaksOf(file.text, start, shift(typed, marginOf(file, range))));
  const kept = lines.map((line, index) => {
    if (index < head) return written[index];
    if (index >= lines.length - tail) return written.at(index - lines.length);
    return (index > 0 ? between.get(line) : undefined) ?? indented[index];
  });
  const { path, text } = file;
  return new SourceFile(path, text.slice(0, range.start) + kept.join("") + text.slice(range.end));
}
