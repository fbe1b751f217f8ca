// Lines and indentation. A line ends with LF or CRLF, and the first may start with a byte order mark.
import type { Place } from "../api/kinds";

export function lineStart(text: string, offset: number): number {
  const start = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
  return start === 0 && text.startsWith("\uFEFF") ? 1 : start;
}

/** Where the line's break starts. */
export function lineEnd(text: string, offset: number): number {
  const feed = text.indexOf("\n", offset);
  if (feed < 0) return text.length;
  return feed > offset && text[feed - 1] === "\r" ? feed - 1 : feed;
}

/** The start of the next line, or the end of the text. */
export const nextLine = (text: string, offset: number) =>
  text.indexOf("\n", offset) + 1 || text.length;

/** The end of the line above. There must be one. */
export const previousLineEnd = (text: string, offset: number) =>
  lineEnd(text, lineStart(text, lineStart(text, offset) - 1));

export const columnOf = (text: string, offset: number) => offset - lineStart(text, offset);

export const lineAt = (text: string, offset: number) =>
  text.slice(lineStart(text, offset), lineEnd(text, offset));

export const indentationOf = (line: string) => line.search(/[^ ]|$/);

export const startsLine = (text: string, offset: number) =>
  indentationOf(lineAt(text, offset)) === columnOf(text, offset);

export const withLineFeeds = (text: string) => text.replaceAll("\r\n", "\n");

/** Gives a text the kind of line break that another has at an offset, or else before it. */
export function withBreaksOf(model: string, offset: number, text: string): string {
  const feed = model.includes("\n", offset) ? model.indexOf("\n", offset) : model.lastIndexOf("\n");
  return withLineFeeds(text).replaceAll("\n", model[feed - 1] === "\r" ? "\r\n" : "\n");
}

/** Moves each line but the first to the right, or to the left by as much as it has room for. */
export function shift(text: string, columns: number): string {
  return withLineFeeds(text).replace(/\n( *)(?=[^\n ])/g, (_, spaces: string) => {
    return `\n${" ".repeat(Math.max(0, spaces.length + columns))}`;
  });
}

/** Moves every line to the right. */
export const indent = (text: string, columns: number) => " ".repeat(columns) + shift(text, columns);

/** A column past the end of its line gives the end of that line. */
export function offsetOf(text: string, { line, column }: Omit<Place, "file">): number {
  let start = lineStart(text, 0);
  for (let passed = 1; passed < line; passed++) start = nextLine(text, start);
  const before = Array.from(lineAt(text, start)).slice(0, Math.max(0, column - 1));
  return start + before.join("").length;
}

export function positionOf(text: string, offset: number): Omit<Place, "file"> {
  return {
    line: text.slice(0, offset).split("\n").length,
    column: Array.from(text.slice(lineStart(text, offset), offset)).length + 1,
  };
}
