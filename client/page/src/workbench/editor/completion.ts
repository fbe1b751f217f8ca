// Suggests what may be typed at the cursor: keys and actions, names, states and events.
import type { Completion } from "@codemirror/autocomplete";
import type { Names } from "../api/files";
import { pathInExpression } from "../yaml/mentions";
import type { Outline } from "../yaml/outline";
import { writeScalar } from "../yaml/style";
import { keysOf, referenceTo, type Schema, type SchemaPath, schemasAt } from "./schema";
import { typingContext } from "./typing_context";

/** A part that has not arrived yet is undefined. */
export interface Vocabulary {
  readonly schema: Schema | undefined;
  readonly names: Names | undefined;
  readonly outline: Outline | undefined;
  /** The path of the state that states are named from. */
  readonly scope: string;
}

export interface Suggestions {
  /** How many characters before the cursor a suggestion replaces. */
  readonly replaces: number;
  readonly options: readonly Completion[];
}

const lastWord = /[\w.\P{ASCII}]*$/u;

function stateOptions({ outline, scope }: Vocabulary, write: (name: string) => string) {
  return [...(outline?.states.keys() ?? [])].flatMap((path): Completion[] => {
    const label = outline?.findName(path, scope);
    if (label === undefined || path === "") return [];
    return [{ label, apply: write(label), type: "class", detail: label === path ? "" : path }];
  });
}

function nameOptions({ names }: Vocabulary, only?: "variable"): Completion[] {
  return (names?.names ?? [])
    .filter(({ role }) => role === (only ?? role))
    .map(({ name, role, detail }) => ({
      label: name,
      detail,
      type: role === "builtin" ? "keyword" : role,
      // The game's own names come before those that every game has.
      boost: role === "variable" || role === "constant" ? 1 : 0,
    }));
}

/** `before` is the part of an expression that is before the cursor. */
export function completeExpression(vocabulary: Vocabulary, before: string): Suggestions {
  const state = /(?<![\w.])in\(\s*([^()]*)$/.exec(before)?.[1];
  if (state !== undefined) {
    return { replaces: state.length, options: stateOptions(vocabulary, pathInExpression) };
  }
  const word = lastWord.exec(before)?.[0] ?? "";
  return { replaces: word.length, options: /^\d/.test(word) ? [] : nameOptions(vocabulary) };
}

function keyOptions(vocabulary: Vocabulary, path: SchemaPath, schemas: Schema[]): Completion[] {
  const asKey = (option: Completion) => ({
    ...option,
    apply: `${writeScalar(option.label, true)}: `,
  });
  const [outer, key] = path.slice(-2);
  if (key === "choose" && outer === "transitions")
    return stateOptions(vocabulary, String).map(asKey);
  if (key === "set" || key === "rates") return nameOptions(vocabulary, "variable").map(asKey);
  return Array.from(keysOf(schemas), ([label, info]) => asKey({ label, info, type: "property" }));
}

function valueOptions(vocabulary: Vocabulary, path: SchemaPath, schemas: Schema[]): Completion[] {
  const [outer, key = ""] = path.slice(-2);
  const isA = (definition: string) => schemas.some(({ $ref }) => $ref === referenceTo(definition));
  if ((key === "to" && outer === "transitions") || (key === "initial" && isA("text"))) {
    return stateOptions(vocabulary, (name) => writeScalar(name, true));
  }
  if (["event", "raise", "send", "emit"].includes(key)) {
    return (vocabulary.names?.events ?? []).map((label) => ({ label, type: "enum" }));
  }
  if (key === "trigger" || key === "reset") return nameOptions(vocabulary, "variable");
  const words = isA("flag") ? [true, false] : schemas.flatMap((s) => s.enum ?? s.const ?? []);
  return [...new Set(words.map(String))].map((label) => ({ label, type: "enum" }));
}

/** `before` is the YAML before the cursor, of a value that is at `base` in the schema. */
export function completeYaml(
  vocabulary: Vocabulary,
  base: SchemaPath,
  before: string,
): Suggestions {
  const context = typingContext(before);
  if (!context || !vocabulary.schema) return { replaces: 0, options: [] };
  const path = [...base, ...context.keys];
  const schemas = schemasAt(vocabulary.schema, path);
  const keys = context.takesKey ? keyOptions(vocabulary, path, schemas) : [];
  const holdsExpression = schemas.some(({ $ref }) =>
    ["expression", "value"].some((definition) => $ref === referenceTo(definition)),
  );
  if (holdsExpression && keys.length === 0) return completeExpression(vocabulary, context.scalar);
  const isKeyOnly = /[{,]\s*$/.test(before.slice(0, before.length - context.scalar.length));
  const values = keys.length > 0 && isKeyOnly ? [] : valueOptions(vocabulary, path, schemas);
  const isNew = ({ label }: Completion) => keys.every((key) => key.label !== label);
  return { replaces: context.scalar.length, options: [...keys, ...values.filter(isNew)] };
}
