// Reads, sets and removes the keys of a state or a transition.
import { addEntry, removeEntry } from "./collections";
import { ValueError } from "./edit_error";
import { columnOf } from "./lines";
import type { SourceFile } from "./source_file";
import { valueText } from "./spans";
import { hasComment, headerComment, lineWidth, quoteOfKeys, toFlow, writeScalar } from "./style";
import {
  type Address,
  type Entry,
  isBlockCollection,
  pairsOf,
  parseTree,
  YamlSyntaxError,
} from "./syntax_tree";
import { pairText, setValue } from "./values";

/**
 * Texts by their keys, as a user types them: an expression has none of YAML's quotes, and anything
 * else is YAML. An empty text stands for no key.
 */
export type Values = Readonly<Record<string, string>>;

/** The keys of states and transitions, in the order in which people write them. */
export const keyOrder = (
  "include with final history parallel initial initial_run visible_to noticeable blocks " +
  "keep_apart min_time enter do update exit rates transitions states " +
  "to choose event when for after every check_every cooldown priority " +
  "force reenter internal external repeat run"
).split(" ");

const expressionKeys = "when for after every check_every cooldown priority min_time keep_apart";

export const holdsExpression = (key: string) => expressionKeys.split(" ").includes(key);

export function readValues(file: SourceFile, map: Entry): Values {
  const read = (written: Entry, key: string) => {
    const pair = written.original ?? written;
    if (!holdsExpression(key) || !pair.scalar) return valueText(file, pair);
    return pair.scalar.text.trim().replace(/\s*\n\s*/g, " ");
  };
  const entries = pairsOf(map).map((pair) => [pair.key?.text ?? "", pair] as const);
  return Object.fromEntries(entries.map(([key, pair]) => [key, read(pair, key)]));
}

/** The YAML for what was typed. `old` is the pair that it replaces. */
export function yamlOf(file: SourceFile, key: string, typed: string, old?: Entry, column = 0) {
  const text = typed.trim();
  if (holdsExpression(key)) return writeScalar(text, false, old?.scalar?.quote);
  let value: Entry;
  try {
    value = parseTree(text);
  } catch (error) {
    if (!(error instanceof YamlSyntaxError)) throw error;
    throw new ValueError(`${error.message}.`, key, typed.indexOf(text) + error.offset);
  }
  // One line, such as `wait: 2s`, takes the file's braces, unless the old value was a block.
  const staysBlock = isBlockCollection(value) && old !== undefined && isBlockCollection(old);
  const isOneLine = !text.includes("\n") && !hasComment(text, value);
  if (staysBlock || !isOneLine || value.children.length === 0) return text;
  const flow = toFlow(file, text);
  return value.isFlow || column + `${key}: ${flow}`.length <= lineWidth ? flow : text;
}

/** Adds a key that the map lacks, where people would write it. */
export function addKey(file: SourceFile, address: Address, key: string, yaml: string): SourceFile {
  const { children } = file.get(address);
  const rank = keyOrder.indexOf(key);
  const isEarlier = children.map((pair) => keyOrder.indexOf(pair.key?.text ?? "") <= rank);
  const text = pairText(file, writeScalar(key, false, quoteOfKeys(children)), yaml);
  return addEntry(file, address, "map", text, isEarlier.lastIndexOf(true) + 1);
}

/** Adds an entry to the map or list under a key, and adds that key if it is missing. */
export function addUnder(
  file: SourceFile,
  address: Address,
  key: string,
  shape: "map" | "list",
  yaml: string,
): SourceFile {
  const withKey = file.find([...address, key]) ? file : addKey(file, address, key, "");
  return addEntry(withKey, [...address, key], shape, yaml);
}

function setKey(file: SourceFile, address: Address, key: string, typed: string): SourceFile {
  const old = file.find([...address, key]);
  if (typed.trim() === "") return old ? removeEntry(file, old.address) : file;
  const map = file.get(address);
  const column = columnOf(file.text, map.children[0]?.start ?? map.start);
  const yaml = yamlOf(file, key, typed, old, column);
  if (!old) return addKey(file, address, key, yaml);
  // An expression is shown without its header, so what was typed lacks that comment.
  return setValue(
    file,
    old,
    yaml + (holdsExpression(key) ? headerComment(file.text, old.scalar) : ""),
  );
}

/** A key whose value is already as typed stays as it is written. */
export function setKeys(file: SourceFile, address: Address, values: Values): SourceFile {
  const present = readValues(file, file.get(address));
  const isEmpty = (key: string) => Number(values[key]?.trim() === "");
  return (
    Object.entries(values)
      .filter(([key, typed]) => typed.trim() !== (present[key] ?? ""))
      // Removals come last, since a map that was emptied on the way would lose its style.
      .sort(([one], [two]) => isEmpty(one) - isEmpty(two))
      .reduce((edited, [key, typed]) => setKey(edited, address, key, typed), file)
  );
}
