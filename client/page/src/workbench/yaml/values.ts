// Replaces the value of a map's pair.
import { columnOf, indent, lineEnd, lineStart, shift, startsLine } from "./lines";
import type { SourceFile } from "./source_file";
import { replaceRange } from "./source_text";
import { blockValueRange, endOfLines } from "./spans";
import { indentationFor, toFlow } from "./style";
import { type Entry, isBlockCollection, parseTree } from "./syntax_tree";

/** Leaves the key and its colon, and any comment beside them. */
function clearValue(file: SourceFile, pair: Entry): SourceFile {
  if (pair.afterIndicator === undefined) return file.insert(pair.end, ":");
  const keyLineEnd = lineEnd(file.text, pair.afterIndicator);
  const isBelow = pair.valueStart > keyLineEnd && !pair.parent?.isFlow;
  const range = isBelow
    ? { start: keyLineEnd, end: endOfLines(file, pair) }
    : { start: pair.afterIndicator, end: pair.end };
  return file.splice(range, "");
}

function setBlock(file: SourceFile, pair: Entry, yaml: string, shape: Entry["shape"]): SourceFile {
  if (isBlockCollection(pair) && pair.shape === shape && startsLine(file.text, pair.valueStart)) {
    const { start, end } = blockValueRange(file, pair);
    const margin = columnOf(file.text, pair.valueStart);
    return columnOf(file.text, start) === margin
      ? replaceRange(file, { start, end }, yaml)
      : file.splice({ start: lineStart(file.text, start), end }, indent(yaml, margin));
  }
  const column = columnOf(file.text, pair.start) + indentationFor(file, shape);
  if (!isBlockCollection(pair) && startsLine(file.text, pair.valueStart)) {
    // The comments round such a value are no part of its text, so they stay.
    const range = { start: lineStart(file.text, pair.valueStart), end: pair.end };
    return file.splice(range, indent(yaml, column));
  }
  const cleared = clearValue(file, pair);
  return cleared.insert(lineEnd(cleared.text, pair.start), `\n${indent(yaml, column)}`);
}

/** `yaml` is a text of its own, in any style. Inside brackets it is converted to flow style. */
export function setValue(file: SourceFile, pair: Entry, yaml: string): SourceFile {
  file.assertRemovable(pair);
  if (pair.parent?.isFlow) {
    yaml = toFlow(file, yaml);
  } else {
    const value = parseTree(yaml);
    if (isBlockCollection(value)) return setBlock(file, pair, yaml, value.shape);
    if (yaml.startsWith("#")) return setBlock(file, pair, yaml, "map");
    yaml = shift(yaml, columnOf(file.text, pair.start));
  }
  if (pair.shape !== "empty" && !isBlockCollection(pair) && yaml !== "") {
    return file.splice({ start: pair.valueStart, end: pair.end }, yaml);
  }
  return clearValue(file, pair).insert(pair.afterIndicator ?? pair.end + 1, yaml && ` ${yaml}`);
}

/** A map of one pair, in block style. `key` is already quoted if it needs to be. */
export function pairText(file: SourceFile, key: string, yaml: string): string {
  const value = parseTree(yaml);
  if (!isBlockCollection(value) && !yaml.startsWith("#")) return `${key}: ${yaml}`.trimEnd();
  const shape = isBlockCollection(value) ? value.shape : "map";
  return `${key}:\n${indent(yaml, indentationFor(file, shape))}`;
}

/** A list of one item, in block style. The comments that `yaml` opens with go above the dash. */
export function itemText(yaml: string): string {
  const comments = /^(#.*\n)*/.exec(yaml)?.[0] ?? "";
  return `${comments}- ${shift(yaml.slice(comments.length), 2)}`;
}
