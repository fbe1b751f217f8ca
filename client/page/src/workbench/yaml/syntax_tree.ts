// A YAML text as a tree of entries, each of which knows where its parts are written.
import {
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type Pair,
  parseDocument,
  type ParsedNode,
  type Scalar,
} from "yaml";

/** The keys and indices that lead to an entry. Unlike offsets, they outlast edits elsewhere. */
export type Address = readonly (string | number)[];

export interface Range {
  readonly start: number;
  readonly end: number;
}

export type Quote = "" | "'" | '"';

/** A scalar. Its range includes its quotes. */
export interface Token extends Range {
  readonly text: string;
  readonly quote: Quote;
}

/**
 * A map's pair, a list's item, or the whole document. It starts at its key or its dash, and ends
 * with its value, before any comment.
 */
export interface Entry extends Range {
  readonly address: Address;
  readonly parent: Entry | undefined;
  readonly key: Token | undefined;
  /** Just past the colon or the dash, and any anchor on that line. Undefined if it has neither. */
  readonly afterIndicator: number | undefined;
  readonly valueStart: number;
  readonly shape: "empty" | "scalar" | "alias" | "map" | "list";
  readonly scalar: Token | undefined;
  /** Its value is a collection in brackets, or inside brackets. */
  readonly isFlow: boolean;
  readonly children: readonly Entry[];
  /** The entry that its alias repeats. */
  readonly original: Entry | undefined;
}

export class YamlSyntaxError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

type ParsedPair = Pair<ParsedNode | null, ParsedNode | null>;
type Head = Pick<Entry, "address" | "parent" | "key" | "start" | "afterIndicator">;

function tokenOf(source: string, node: Scalar.Parsed): Token {
  const [start, end] = node.range;
  const quote = node.type === "QUOTE_DOUBLE" ? '"' : node.type === "QUOTE_SINGLE" ? "'" : "";
  // The range of a block scalar includes its last line breaks.
  const length = source.slice(start, end).replace(/[ \t\r\n]+$/, "").length;
  return { start, end: start + length, text: node.source, quote };
}

function shapeOf(node: ParsedNode | null): Entry["shape"] {
  if (isMap(node)) return "map";
  if (isSeq(node)) return "list";
  if (isAlias(node)) return "alias";
  const isNull = node === null || (node.type === "PLAIN" && /^(~|null|)$/.test(node.source));
  return isNull ? "empty" : "scalar";
}

class TreeBuilder {
  private readonly anchors = new Map<string, Entry>();

  constructor(private readonly source: string) {}

  entry(head: Head, node: ParsedNode | null): Entry {
    const scalar = isScalar(node) ? tokenOf(this.source, node) : undefined;
    const isWritten = node !== null && node.range[0] < node.range[1];
    const headEnd = head.afterIndicator ?? head.key?.end ?? head.start;
    const entry = {
      ...head,
      valueStart: isWritten ? node.range[0] : headEnd,
      end: isWritten ? (scalar?.end ?? node.range[1]) : headEnd,
      shape: shapeOf(node),
      scalar: isWritten ? scalar : undefined,
      isFlow: (isMap(node) || isSeq(node)) && node.flow === true,
      children: [] as Entry[],
      original: isAlias(node) ? this.anchors.get(node.source) : undefined,
    };
    if (isMap(node)) entry.children = node.items.map((pair) => this.pair(entry, pair));
    if (isSeq(node)) entry.children = this.items(entry, node, node.items);
    // The range of a block collection runs on over the comments below it.
    if (!entry.isFlow) entry.end = entry.children.at(-1)?.end ?? entry.end;
    if (node?.anchor !== undefined) this.anchors.set(node.anchor, entry);
    return entry;
  }

  private pair(parent: Entry, { key, value, srcToken }: ParsedPair): Entry {
    const isExplicit = srcToken?.start.some(({ type }) => type === "explicit-key-ind");
    if (!isScalar(key) || isExplicit || key.anchor !== undefined) {
      throw new YamlSyntaxError("a key must be a name", key?.range[0] ?? parent.valueStart);
    }
    const token = tokenOf(this.source, key);
    const colon = srcToken?.sep?.find(({ type }) => type === "map-value-ind");
    const address = [...parent.address, token.text];
    const afterIndicator = colon && this.pastProperties(colon.offset + 1);
    return this.entry({ address, parent, key: token, start: token.start, afterIndicator }, value);
  }

  private items(parent: Entry, { srcToken }: ParsedNode, items: readonly ParsedNode[]): Entry[] {
    const dashes = (srcToken?.type === "block-seq" ? srcToken.items : [])
      .flatMap(({ start }) => start)
      .filter(({ type }) => type === "seq-item-ind");
    const flowItems = srcToken?.type === "flow-collection" ? srcToken.items : [];
    return items.map((item, index) => {
      const dash = dashes[index]?.offset;
      const address = [...parent.address, index];
      const afterIndicator = dash === undefined ? undefined : this.pastProperties(dash + 1);
      const property = flowItems[index]?.start.find(
        ({ type }) => type === "anchor" || type === "tag",
      );
      const start = dash ?? property?.offset ?? item.range[0];
      return this.entry({ address, parent, key: undefined, start, afterIndicator }, item);
    });
  }

  private pastProperties(offset: number): number {
    const properties = /(?:[ \t]+[&!][^\s,\]}]*)*/y;
    properties.lastIndex = offset;
    properties.test(this.source);
    return properties.lastIndex;
  }
}

/** Throws a YamlSyntaxError. Every scalar stays text, as it does for the server. */
export function parseTree(source: string): Entry {
  const options = { keepSourceTokens: true, prettyErrors: false, uniqueKeys: false };
  const { contents, errors } = parseDocument(source, { schema: "failsafe", ...options });
  if (errors[0]) throw new YamlSyntaxError(errors[0].message, errors[0].pos[0]);
  const start = contents?.range[0] ?? 0;
  const head = { address: [], parent: undefined, key: undefined, afterIndicator: undefined };
  return new TreeBuilder(source).entry({ ...head, start }, contents);
}

/** The entry and all that is inside it, in the order of the text. */
export const descendants = (entry: Entry): Entry[] => [
  entry,
  ...entry.children.flatMap(descendants),
];

/** The keys and scalar values in the entry, in the order of the text. */
export const tokensOf = (entry: Entry): Token[] =>
  descendants(entry).flatMap(({ key, scalar }) => [key ?? [], scalar ?? []].flat());

export const contains = (range: Range, offset: number) =>
  range.start <= offset && offset < range.end;

export const isBlockCollection = (entry: Entry) => entry.children.length > 0 && !entry.isFlow;

/** The items of a list, or the single item that stands in for one. It follows an alias. */
export function itemsOf(entry: Entry | undefined): readonly Entry[] {
  const value = entry?.original ?? entry;
  if (value === undefined || value.shape === "empty") return [];
  return value.shape === "list" ? value.children : [value];
}

/** The pairs of a map. It follows an alias, and takes in the pairs that `<<` merges. */
export function pairsOf(entry: Entry | undefined): readonly Entry[] {
  const value = entry?.original ?? entry;
  if (value?.shape !== "map") return [];
  const taken = new Set(value.children.map(({ key }) => key?.text));
  const isNew = ({ key }: Entry) => !taken.has(key?.text) && taken.add(key?.text);
  return value.children.flatMap((pair) =>
    pair.key?.text === "<<" ? itemsOf(pair).flatMap(pairsOf).filter(isNew) : [pair],
  );
}

export const pairOf = (entry: Entry | undefined, key: string) =>
  pairsOf(entry).find((pair) => pair.key?.text === key);
