// Adds, removes and swaps the entries of maps and lists, in block and in flow style.
import { EditError } from "./edit_error";
import {
  columnOf,
  indent,
  lineEnd,
  lineStart,
  nextLine,
  previousLineEnd,
  shift,
  startsLine,
} from "./lines";
import type { SourceFile } from "./source_file";
import { hasOwnLines, spanOf, valueText } from "./spans";
import { bracket, flowItems, hasComment, indentationFor } from "./style";
import type { Address, Entry } from "./syntax_tree";
import { itemText, setValue } from "./values";

const blankLine = /\n[ \t]*\r?\n/;

function isBlankBetween(file: SourceFile, above: Entry | undefined, below: Entry | undefined) {
  if (!above || !below) return false;
  return blankLine.test(file.text.slice(spanOf(file, above).end, spanOf(file, below).start));
}

function insertInBlock(file: SourceFile, siblings: readonly Entry[], index: number, text: string) {
  const gap = Math.max(1, Math.min(index, siblings.length - 1));
  const separator = isBlankBetween(file, siblings[gap - 1], siblings[gap]) ? "\n\n" : "\n";
  const neighbour = at(siblings, Math.max(0, index - 1));
  const column = columnOf(file.text, neighbour.start);
  const { start, end } = spanOf(file, neighbour);
  return index > 0
    ? file.insert(end, separator + indent(text, column))
    : file.insert(start, shift(text, column) + separator + " ".repeat(column));
}

function insertInFlow(file: SourceFile, siblings: readonly Entry[], index: number, text: string) {
  const neighbour = at(siblings, Math.min(index, siblings.length - 1));
  const isOnOwnLine = hasOwnLines(file, neighbour);
  const space = isOnOwnLine ? `\n${" ".repeat(columnOf(file.text, neighbour.start))}` : " ";
  const { start, end } = spanOf(file, neighbour);
  if (index < siblings.length) return file.insert(start, `${text},${space}`);
  if (/^\s*,/.test(file.text.slice(neighbour.end, end)))
    return file.insert(end, `${space}${text},`);
  // A colon needs a space between it and the comma.
  const comma = neighbour.end === neighbour.afterIndicator ? " ," : ",";
  return file.insert(end, space + text).insert(neighbour.end, comma);
}

function at(entries: readonly Entry[], index: number): Entry {
  const entry = entries[index];
  if (!entry) throw new RangeError(`there is no entry ${index}`);
  return entry;
}

/** A list's item may be a pair with no braces, as in `[to: Idle]`. */
const lacksBraces = (file: SourceFile, map: Entry) =>
  map.isFlow && map.shape === "map" && file.text[map.valueStart] !== "{";

const hasCommentInBrackets = ({ text }: SourceFile, holder: Entry) =>
  holder.isFlow && hasComment(text, holder, holder.valueStart, holder.end);

/**
 * Adds an entry to the map or list at an address, which may be empty.
 * `yaml` is a map of one pair, or the value of an item. The entry goes last unless `index` is given.
 */
export function addEntry(
  file: SourceFile,
  address: Address,
  shape: "map" | "list",
  yaml: string,
  index?: number,
): SourceFile {
  const holder = file.get(address);
  file.assertUnshared(holder);
  const block = shape === "map" ? yaml : itemText(yaml);
  const { children, valueStart, end } = holder;
  const inFlow = () => flowItems(file, yaml, shape === "map");
  if (children.length === 0 && hasCommentInBrackets(file, holder)) {
    // The comment ends its line, so the closing bracket starts one.
    const column = columnOf(file.text, end - 1) + indentationFor(file, "map");
    return file.insert(lineStart(file.text, end - 1), `${indent(inFlow().join(", "), column)}\n`);
  }
  if (children.length === 0) {
    if (holder.key) return setValue(file, holder, block);
    const filled = bracket(file, shape, inFlow());
    return file.splice(
      { start: valueStart, end },
      holder.shape === "empty" ? ` ${filled}` : filled,
    );
  }
  if (holder.shape !== shape) {
    // A single item stands in for the list.
    const listed = setValue(file, holder, itemText(valueText(file, holder)));
    return addEntry(listed, address, shape, yaml, index);
  }
  if (lacksBraces(file, holder)) {
    const braced = bracket(file, "map", [file.text.slice(valueStart, end)]);
    return addEntry(file.splice({ start: valueStart, end }, braced), address, shape, yaml, index);
  }
  index ??= children.length;
  return holder.isFlow
    ? insertInFlow(file, children, index, inFlow().join(", "))
    : insertInBlock(file, children, index, block);
}

/** Removes the lines between two line ends. Each line that stays keeps its own kind of break. */
function removeBetween(file: SourceFile, above: number, end: number): SourceFile {
  const range = { start: nextLine(file.text, above), end: nextLine(file.text, end) };
  return file.splice(end < file.text.length ? range : { start: above, end }, "");
}

function removeLines(file: SourceFile, entry: Entry, before?: Entry, after?: Entry): SourceFile {
  const { start, end } = spanOf(file, entry);
  if (!before) {
    const next = end + file.text.slice(end).search(/\S/);
    // The first entry may share its line with a dash, and then what follows it takes its place.
    if (!startsLine(file.text, start)) return file.splice({ start, end: next }, "");
    return file.splice({ start: lineStart(file.text, start), end: lineStart(file.text, next) }, "");
  }
  const keepsGapAbove = after !== undefined && !isBlankBetween(file, entry, after);
  const above = keepsGapAbove
    ? previousLineEnd(file.text, start)
    : lineEnd(file.text, file.text.slice(0, start).trimEnd().length);
  return removeBetween(file, above, end);
}

function removeFromLine(file: SourceFile, entry: Entry, before?: Entry, after?: Entry): SourceFile {
  const isTight = (start: number, end: number) => !file.text.slice(start, end).includes("#");
  if (after && isTight(entry.end, after.start)) {
    return file.splice({ start: entry.start, end: after.start }, "");
  }
  if (before && isTight(before.end, entry.start)) {
    const space = before.end === before.afterIndicator && /\S/.test(file.text.charAt(entry.end));
    return file.splice({ start: before.end, end: entry.end }, space ? " " : "");
  }
  const comma = /^\s*,/.exec(file.text.slice(entry.end))?.[0] ?? "";
  return file.splice({ start: entry.start, end: entry.end + comma.length }, "");
}

/** Removes an entry and its own comments. A collection that this empties stays, as `{}` or `[]`. */
export function removeEntry(file: SourceFile, address: Address): SourceFile {
  const entry = file.get(address);
  const holder = file.get(address.slice(0, -1));
  file.assertRemovable(entry);
  const index = holder.children.indexOf(entry);
  const [before, after] = [holder.children[index - 1], holder.children[index + 1]];
  const remove = holder.isFlow && !hasOwnLines(file, entry) ? removeFromLine : removeLines;
  if (before ?? after) return remove(file, entry, before, after);
  const { start, end } = spanOf(file, entry);
  const hasOtherComments =
    hasComment(file.text, holder, holder.valueStart, start) ||
    hasComment(file.text, holder, end, holder.end);
  if (holder.isFlow && hasOtherComments) return remove(file, entry);
  const empty = bracket(file, holder.shape, []);
  if (holder.isFlow) return file.splice({ start: holder.valueStart, end: holder.end }, empty);
  if (!startsLine(file.text, start)) return file.splice({ start, end }, empty);
  const above = lineEnd(file.text, file.text.slice(0, start).trimEnd().length);
  return removeBetween(file, above, end).insert(holder.afterIndicator ?? above, ` ${empty}`);
}

/** As `removeEntry`, but a pair that this empties goes too, unless it has comments of its own. */
export function pruneEntry(file: SourceFile, address: Address): SourceFile {
  const removed = removeEntry(file, address);
  const holder = removed.get(address.slice(0, -1));
  if (holder.children.length > 0 || !holder.key) return removed;
  const { start, end } = spanOf(removed, holder);
  if (!hasComment(removed.text, holder, start, end)) return removeEntry(removed, holder.address);
  // `transitions: []` would say that the state is meant to have no way out.
  const staysEmpty = holder.parent?.isFlow === true || hasCommentInBrackets(removed, holder);
  return staysEmpty ? removed : setValue(removed, holder, "");
}

/** Exchanges an entry with the one before or after it. What lies between them stays. */
export function swapEntry(file: SourceFile, address: Address, step: -1 | 1): SourceFile {
  const entry = file.get(address);
  const siblings = entry.parent?.children ?? [];
  const other = siblings[siblings.indexOf(entry) + step];
  if (!other) throw new EditError(`It is already the ${step < 0 ? "first" : "last"} in its list.`);
  const [first, second] = step < 0 ? [other, entry] : [entry, other];
  const [one, two] = [spanOf(file, first), spanOf(file, second)];
  const isFlow = entry.parent?.isFlow === true;
  if (isFlow && hasComment(file.text, file.root, one.start, two.end)) {
    throw new EditError("It is among comments inside { } or [ ], so edit the source instead.");
  }
  const [upper, lower] = isFlow ? [first, second] : [one, two];
  const textOf = ({ start, end }: typeof upper) => file.text.slice(start, end);
  const spaced = isFlow && second.end === second.afterIndicator ? " " : "";
  return file.splice(lower, textOf(upper)).splice(upper, textOf(lower) + spaced);
}
