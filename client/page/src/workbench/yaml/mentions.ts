// Finds a state's name inside a scalar, and writes another name in its place.
import type { Reference } from "../api/files";
import { EditError } from "./edit_error";
import { describePlace, type SourceFile } from "./source_file";
import { writeScalar } from "./style";
import { contains, type Entry, type Range, type Token } from "./syntax_tree";

/** Where a scalar names a state. Its range is within the scalar's text. */
export interface Mention extends Range {
  readonly entry: Entry;
  readonly token: Token;
  readonly isInCall: boolean;
  /** What comes before the name in a call of `in`: "room." or "target.", or nothing. */
  readonly owner: string;
}

const callOfIn = /(?<![\w.])in\s*\(\s*((?:`[^`]*`|'[^']*'|"[^"]*"|[^)`'"])*?)\s*\)/dg;
const namePart = /`([^`]*)`|'([^']*)'|"([^"]*)"|([^\s/]+)/g;
const bareName = /^(?!(and|or|not)$)[a-z_\P{ASCII}](\.?[a-z_\P{ASCII}]|\d)*$/iu;
const completion = "done.state.";

/** A scalar on several lines is changed in place, since writing it anew would move its breaks. */
function editableText(file: SourceFile, token: Token): string {
  const written = file.text.slice(token.start, token.end);
  return written.includes("\n") ? written : token.text;
}

export function findMention(file: SourceFile, reference: Reference): Mention {
  const offset = file.offsetOf(reference);
  const entry = file.entryAt(offset);
  const token = entry.key && contains(entry.key, offset) ? entry.key : entry.scalar;
  if (token) {
    const text = editableText(file, token);
    const { path } = reference;
    if ([path, completion + path, `${completion}${path}.*`].includes(token.text.trim())) {
      const start = text.indexOf(path, token.text.trim() === path ? 0 : completion.length);
      return { entry, token, start, end: start + path.length, isInCall: false, owner: "" };
    }
    const calls = Array.from(text.matchAll(callOfIn)).flatMap((call) => {
      const [start, end] = call.indices?.[1] ?? [0, 0];
      const parts = Array.from(text.slice(start, end).matchAll(namePart));
      const name = parts.map((groups) => groups.slice(1).join("")).join("/");
      if (name !== path && !name.endsWith(`.${path}`)) return [];
      return { entry, token, start, end, isInCall: true, owner: name.slice(0, -path.length) };
    });
    const within = offset - token.start - (text === token.text ? token.quote.length : 0);
    const distance = ({ start, end }: Range) => Math.max(start - within, within - end, 0);
    const [nearest] = calls.sort((one, two) => distance(one) - distance(two));
    if (nearest) return nearest;
  }
  throw new EditError(`The name "${reference.path}" at ${describePlace(reference)} is not plain.`);
}

/** How a call of `in` writes a path. */
export function pathInExpression(path: string): string {
  const quote = (name: string) => (name.includes("`") ? `'${name}'` : `\`${name}\``);
  const names = path.split("/").map((name) => (bareName.test(name) ? name : quote(name)));
  return names.join("/");
}

/** Writes a new path in place of each mention. */
export function rewriteMentions(file: SourceFile, paths: readonly [Mention, string][]): SourceFile {
  const lastFirst = [...paths].sort(
    ([one], [two]) => two.token.start - one.token.start || two.start - one.start,
  );
  const texts = new Map<Token, { entry: Entry; text: string }>();
  for (const [{ entry, token, start, end, isInCall, owner }, path] of lastFirst) {
    const text = texts.get(token)?.text ?? editableText(file, token);
    const name = isInCall ? pathInExpression(owner + path) : path;
    texts.set(token, { entry, text: text.slice(0, start) + name + text.slice(end) });
  }
  return [...texts].reduce((edited, [token, { entry, text }]) => {
    const isInPlace = editableText(file, token) !== token.text;
    const inFlow = entry.parent?.isFlow === true;
    return edited.splice(token, isInPlace ? text : writeScalar(text, inFlow, token.quote));
  }, file);
}
