// Reads and replaces a stretch of a file as a user sees it: unindented, and with line feeds.
import { indentationOf, lineAt, lineStart, shift } from "./lines";
import type { SourceFile } from "./source_file";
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

/** The lines before the first change and after the last keep their very bytes. */
export function replaceRange(file: SourceFile, range: Range, typed: string): SourceFile {
  const old = file.text.slice(range.start, range.end).split(/(?<=\n)/);
  const lines = shift(typed, marginOf(file, range)).split(/(?<=\n)/);
  const isSame = (index: number) => old.at(index)?.replace("\r\n", "\n") === lines.at(index);
  const most = Math.min(old.length, lines.length);
  let [head, tail] = [0, 0];
  while (head < most && isSame(head)) head++;
  while (head + tail < most && isSame(-1 - tail)) tail++;
  const start = range.start + old.slice(0, head).join("").length;
  const end = range.end - old.slice(old.length - tail).join("").length;
  return file.splice({ start, end }, lines.slice(head, lines.length - tail).join(""));
}
