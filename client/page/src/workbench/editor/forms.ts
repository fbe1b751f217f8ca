// What each form edits: its values in the files, the edit that new values make, and where a problem
// in the result lies in what was typed.
import type { Place } from "../api/kinds";
import { applyEdit, type Edit, sourceOf, type Subject } from "../yaml/edit";
import { EditError } from "../yaml/edit_error";
import { holdsExpression, readValues, type Values } from "../yaml/keys";
import { offsetOf } from "../yaml/lines";
import { Outline, type Source, splitTransitionId } from "../yaml/outline";
import { type Files, SourceFile, withFiles } from "../yaml/source_file";
import { marginOf, readRange, replaceRange, wholeFile } from "../yaml/source_text";
import { spanOf } from "../yaml/spans";
import { itemsOf, pairOf, pairsOf, type Range, tokensOf } from "../yaml/syntax_tree";
import type { SchemaPath } from "./schema";
import type { Proposal } from "./session";

/** Where a problem is: at an offset in one key's text, or with no key, in the form as a whole. */
export interface Spot {
  readonly key: string | undefined;
  readonly offset: number;
}

export interface Form {
  readonly id: string;
  readonly title: string;
  /** The same for the forms of one list's items, whose ids change with their order. */
  readonly list?: string;
  /** Names its edit in the history. */
  readonly label: string;
  readonly values: Values;
  /** Whether a draft may go on while other keys than its own change in the files. */
  readonly merges: boolean;
  readonly schemaPath: SchemaPath;
  /** `typed` has only the values that the user has changed. */
  propose(typed: Values): Proposal;
  /** `files` have the values `shown`. Undefined if the place is outside the form. */
  locate(files: Files, shown: Values, place: Place): Spot | undefined;
}

export function proposalOf(behaviourFile: string, edit: Edit): Proposal {
  return (files, references) => {
    if (!references) throw new EditError("The files have errors. Mend those first.");
    return applyEdit(files, behaviourFile, references, edit);
  };
}

export function describeSubject(subject: Subject): string {
  if (subject.type === "state") return subject.path || "the machine";
  const { path, index } = splitTransitionId(subject.id);
  return `transition ${index + 1} of ${path || "the machine"}`;
}

const keysTo = ({ entry }: Source) => entry.address.filter((step) => typeof step === "string");

const identify = (sort: string, source: Source) => ({
  id: JSON.stringify([sort, source.file.path, source.entry.address]),
  list: JSON.stringify([sort, source.file.path, keysTo(source)]),
});

function tokensIn(yaml: string) {
  const { tree } = new SourceFile("draft.yaml", yaml);
  return tree instanceof EditError ? [] : tokensOf(tree);
}

/** The file may have other quotes, brackets and indentation than were typed, but the same scalars. */
function locateInKeys({ file, entry }: Source, shown: Values, place: Place): Spot | undefined {
  const offset = place.file === file.path && place.line > 0 ? file.offsetOf(place) : -1;
  if (offset < entry.start || offset > entry.end) return undefined;
  const pair = pairsOf(entry).find(({ start, end }) => start <= offset && offset <= end);
  const key = pair?.key?.text;
  if (!pair || key === undefined) return { key: undefined, offset: 0 };
  if (key === "states" || key === "transitions") return undefined;

  const typed = shown[key] ?? "";
  const written = tokensOf(pair).slice(1);
  const index = written.map(({ start }) => start <= offset).lastIndexOf(true);
  const token = written[index];
  const margin = typed.length - typed.trimStart().length;
  if (!token) return { key, offset: margin };
  const within = Math.max(0, offset - token.start - token.quote.length);
  const twin = holdsExpression(key) ? undefined : tokensIn(typed.trim())[index];
  return { key, offset: margin + (twin ? twin.start + twin.quote.length : 0) + within };
}

export function keysForm(outline: Outline, subject: Subject): Form {
  const source = sourceOf(outline, subject);
  return {
    ...identify("keys", source),
    title: `${describeSubject(subject)} in ${source.file.path}`,
    label: `Edit ${describeSubject(subject)}`,
    values: readValues(source.file, source.entry),
    // A transition is known only by its number, so after any change it may be another one.
    merges: subject.type === "state",
    schemaPath: ["behaviour", ...keysTo(source)],
    propose: (values) => proposalOf(outline.rootFile, { type: "set-keys", subject, values }),
    locate: (files, shown, place) =>
      locateInKeys(sourceOf(new Outline(files, outline.rootFile), subject), shown, place),
  };
}

/** The id that a transition will have when it is added to a state. */
export function nextTransitionId(outline: Outline, path: string): string {
  return `${path}#${itemsOf(pairOf(outline.state(path).entry, "transitions")).length}`;
}

export function newTransitionForm(outline: Outline, path: string): Form {
  const state = outline.state(path);
  const name = path || "any state";
  return {
    id: JSON.stringify(["new transition", state.file.path, state.entry.address]),
    title: `a new transition from ${name} in ${state.file.path}`,
    label: `Add a transition from ${name}`,
    values: {},
    merges: true,
    schemaPath: ["behaviour", "transitions"],
    propose: (values) =>
      proposalOf(outline.rootFile, { type: "add-transition", source: path, values }),
    locate(files, shown, place) {
      const added = new Outline(files, outline.rootFile).findTransition(
        nextTransitionId(outline, path),
      );
      return added && files.get(state.file.path) !== state.file
        ? locateInKeys(added, shown, place)
        : undefined;
    },
  };
}

/** It goes by lines, so it also works on a text that is not valid YAML. */
function locateInText(file: SourceFile, range: Range, text: string, place: Place) {
  const first = file.placeOf(range.start);
  const line = place.line - first.line + 1;
  if (place.file !== file.path || line < 1 || line > text.split("\n").length) return undefined;
  const column = place.column - (line === 1 ? first.column - 1 : marginOf(file, range));
  return { key: "source", offset: offsetOf(text, { line, column }) };
}

export function sourceForm(outline: Outline, subject: Subject): Form {
  const source = sourceOf(outline, subject);
  const { file, entry } = source;
  if (!entry.parent) return fileForm(file);
  const span = spanOf(file, entry);
  return {
    ...identify("source", source),
    title: `the source of ${describeSubject(subject)} in ${file.path}`,
    label: `Edit ${describeSubject(subject)}`,
    values: { source: readRange(file, span) },
    merges: false,
    schemaPath: ["behaviour", ...keysTo({ file, entry: entry.parent })],
    propose: ({ source: text = "" }) =>
      proposalOf(outline.rootFile, { type: "set-source", subject, text }),
    locate: (_, shown, place) => locateInText(file, span, shown.source ?? "", place),
  };
}

/** The forms of a transition, and of every other that has the same source state. */
export function formsBeside(outline: Outline, id: string): Form[] {
  const { path } = splitTransitionId(id);
  return outline.state(path).transitions.flatMap((_, index) => {
    const subject = { type: "transition", id: `${path}#${index}` } as const;
    return [keysForm(outline, subject), sourceForm(outline, subject)];
  });
}

export function fileForm(file: SourceFile): Form {
  const range = wholeFile(file);
  const source = readRange(file, range);
  const sort = ["game", "behaviour", "animator", "library"].find((key) =>
    new RegExp(`^${key}:`, "m").test(source),
  );
  return {
    id: JSON.stringify(["file", file.path]),
    title: file.path,
    label: `Edit ${file.path}`,
    values: { source },
    merges: false,
    schemaPath: [sort ?? ""],
    propose: (typed) => (files) => {
      if (files.get(file.path) !== file) throw new EditError(`${file.path} has just changed.`);
      const edited = replaceRange(file, range, typed.source ?? source);
      return { files: withFiles(files, edited), renames: [], expected: [] };
    },
    locate: (_, shown, place) => locateInText(file, range, shown.source ?? "", place),
  };
}
