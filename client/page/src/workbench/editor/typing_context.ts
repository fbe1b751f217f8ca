// Works out where the cursor is in YAML that is still being typed, and so may not parse.

export interface TypingContext {
  /** The keys that lead to the cursor, outermost first. */
  readonly keys: readonly string[];
  /** A key may be typed here. */
  readonly takesKey: boolean;
  /** The part of a scalar that is before the cursor, without an opening quote. */
  readonly scalar: string;
}

/** A block map at a column, or a pair of brackets. */
interface Level {
  key: string | undefined;
  readonly column?: number;
  readonly bracket?: string;
}

const quoted = String.raw`"(?:\\.|[^"\\\n])*"?|'(?:''|[^'\n])*'?`;
const plain = (stops: string) => String.raw`(?:(?!:\s|\s#)[^\n${stops}])+`;
const tokenPattern = (stops: string) =>
  new RegExp(
    String.raw`(?<space>\s+|-(?=\s))|(?<comment>#.*)|(?<mark>[,[\]{}])|` +
      String.raw`(?<scalar>${quoted}|${plain(stops)})(?<colon>:(?=\s))?|.`,
    "y",
  );
const [inBlock, inBrackets] = [tokenPattern(""), tokenPattern(String.raw`,[\]{}`)];

/** `text` is all that is before the cursor. Gives nothing inside a comment. */
export function typingContext(text: string): TypingContext | undefined {
  const levels: Level[] = [];
  const closeBlocksFrom = (column: number) => {
    while ((levels.at(-1)?.column ?? -1) >= column) levels.pop();
  };
  const columnAt = (offset: number) => offset - text.slice(0, offset).lastIndexOf("\n") - 1;
  let lineHasKey = false;
  let open = "";

  for (let offset = 0; offset < text.length;) {
    const level = levels.at(-1);
    const pattern = level?.bracket ? inBrackets : inBlock;
    pattern.lastIndex = offset;
    const { space, comment, mark, scalar, colon } = pattern.exec(text)?.groups ?? {};
    const isLast = pattern.lastIndex === text.length;
    if (comment && isLast) return undefined;
    if (space?.includes("\n")) lineHasKey = false;
    if (mark === "{" || mark === "[") {
      if (!lineHasKey) closeBlocksFrom(columnAt(offset));
      levels.push({ key: undefined, bracket: mark });
    } else if (mark && level?.bracket) {
      if (mark === ",") level.key = undefined;
      else levels.pop();
    } else if (scalar && colon) {
      const key = scalar.replace(/^["']|["']$/g, "");
      if (level?.bracket) level.key = key;
      else {
        closeBlocksFrom(columnAt(offset));
        levels.push({ key, column: columnAt(offset) });
        lineHasKey = true;
      }
    } else if (scalar && isLast) {
      open = scalar;
    }
    offset = Math.max(pattern.lastIndex, offset + 1);
  }

  const level = levels.at(-1);
  if (!lineHasKey) closeBlocksFrom(columnAt(text.length - open.length));
  return {
    keys: levels.flatMap(({ key }) => key ?? []),
    takesKey: level?.bracket ? level.bracket === "{" && level.key === undefined : !lineHasKey,
    scalar: open.replace(/^["']/, ""),
  };
}
