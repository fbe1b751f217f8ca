// Writes new YAML in the style of the file that it goes into.
import { EditError } from "./edit_error";
import { columnOf } from "./lines";
import type { SourceFile } from "./source_file";
import {
  descendants,
  type Entry,
  isBlockCollection,
  parseTree,
  type Quote,
  type Token,
  tokensOf,
} from "./syntax_tree";

/** New text is put on one line only if that line is no longer than this. */
export const lineWidth = 100;

function canBePlain(text: string, inFlow: boolean): boolean {
  const startsBadly = /^([\s,[\]{}#&*!|>'"%@`]|[-?:](\s|$)|---|\.\.\.|$)/.test(text);
  const endsEarly = /:(\s|$)|\s#|\s$|\p{Cc}/u.test(text) || (inFlow && /[,[\]{}?]/.test(text));
  return !startsBadly && !endsEarly && !/^(~|null|Null|NULL|<<)$/.test(text);
}

/** A scalar that has the preferred quotes, or else quotes only if it needs them. */
export function writeScalar(text: string, inFlow: boolean, preferred: Quote = ""): string {
  if (preferred === "" && canBePlain(text, inFlow)) return text;
  const isSingle = preferred === "'" || (preferred === "" && /["\\]/.test(text));
  return isSingle && !/\p{Cc}/u.test(text)
    ? `'${text.replaceAll("'", "''")}'`
    : JSON.stringify(text);
}

/** The quotes that all of these keys have, if there are any. */
export function quoteOfKeys(pairs: readonly Entry[]): Quote {
  const quote = pairs[0]?.key?.quote ?? "";
  return pairs.length > 1 && pairs.every(({ key }) => key?.quote === quote) ? quote : "";
}

/** How far the file indents a map or a list beyond its key. Some files do not indent lists. */
export function indentationFor(file: SourceFile, shape: Entry["shape"]): number {
  const model = descendants(file.root).find(
    (entry) => entry.key && entry.shape === shape && isBlockCollection(entry),
  );
  if (model) return columnOf(file.text, model.valueStart) - columnOf(file.text, model.start);
  return shape === "map" ? 2 : indentationFor(file, "map");
}

/** Puts brackets round some items, with spaces inside if the file has them there. */
export function bracket(file: SourceFile, shape: Entry["shape"], items: readonly string[]): string {
  const [open, close] = shape === "map" ? ["{", "}"] : ["[", "]"];
  const model = descendants(file.root).find(
    ({ valueStart, children }) => children.length > 0 && file.text[valueStart] === open,
  );
  const isPadded = model ? /\s/.test(file.text.charAt(model.valueStart + 1)) : shape === "map";
  const padding = isPadded && items.length > 0 ? " " : "";
  return open + padding + items.join(", ") + padding + close;
}

/** The comment after a block scalar's `|` or `>`, and the space before it. It is in the token's range. */
export function headerComment(text: string, token: Token | undefined): string {
  return /^[|>][-+\d]*([ \t]+#.*)/.exec(token ? text.slice(token.start, token.end) : "")?.[1] ?? "";
}

/** Whether a comment starts between two offsets of a text. */
export function hasComment(text: string, root: Entry, start = 0, end = text.length): boolean {
  const tokens = tokensOf(root).filter((token) => headerComment(text, token) === "");
  return Array.from(text.slice(start, end).matchAll(/#/g)).some(({ index }) =>
    tokens.every((token) => start + index < token.start || start + index >= token.end),
  );
}

/** The pairs of a map, or else the one value that `yaml` has, in a form that may go in brackets. */
export function flowItems(file: SourceFile, yaml: string, asPairs: boolean): string[] {
  const root = parseTree(yaml);
  if (hasComment(yaml, root)) {
    throw new EditError("This would go inside { } or [ ], where its comments would be lost.");
  }
  const scalar = (token: Token) => writeScalar(token.text, true, token.quote);
  const item = (entry: Entry) =>
    entry.key ? `${scalar(entry.key)}: ${value(entry)}` : value(entry);
  const value = (entry: Entry): string => {
    const written = yaml.slice(entry.valueStart, entry.end);
    if (entry.shape === "empty") return written || "{}";
    if (entry.scalar) return scalar(entry.scalar);
    return entry.shape === "alias" ? written : bracket(file, entry.shape, entry.children.map(item));
  };
  return asPairs ? root.children.map(item) : [value(root)];
}

export const toFlow = (file: SourceFile, yaml: string) => flowItems(file, yaml, false).join("");
