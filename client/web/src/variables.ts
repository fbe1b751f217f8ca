// A kind's variables, or an event's fields: where they lie among its words, and what those mean.
import type { Words } from "./animator/animator.js";
import { at } from "./at.js";
import { check, listOf, required } from "./checked_buffer.js";
import { one } from "./fixed.js";
import type { VariableInfo, VariableType } from "./game.js";
import type { Value } from "./sample.js";
import type * as wire from "./wire.js";

export const maxWord = 2n ** 63n - 1n;

/** In the order of the wire's values. */
const types = ["float", "int", "bool", "trigger", "enum", "vector", "entity", "text"] as const;
/** The same. A client that is cleared for one sees those before it too. */
export const visibilities = ["all", "team", "owner"] as const;
const textWords = 10;
const textBytesPerWord = 7;

export interface Variable extends VariableInfo {
  readonly firstWord: number;
  readonly low: bigint;
  readonly high: bigint;
  readonly choiceOfWord: ReadonlyMap<bigint, string>;
  /** The least that shows it: an index into `visibilities`. */
  readonly clearance: number;
}

export const isFractional = (type: VariableType) => type === "float" || type === "vector";
const wordsIn = (type: VariableType) => (type === "text" ? textWords : type === "vector" ? 3 : 1);

export function readVariable(source: wire.Variable): Variable {
  const type = required(types[source.type()], "a variable has an unknown type");
  const [low, high] = [source.low(), source.high()];
  check(low <= high, "a variable's bounds are crossed");
  const scale = isFractional(type) ? one : 1;
  const choices = listOf(source.choicesLength(), (i) => source.choices(i)).map(
    (choice) => [choice.word(), required(choice.name())] as const,
  );
  const choiceOfWord = new Map(choices);
  const initial = listOf(source.initialLength(), (i) => source.initial(i));
  check([0, wordsIn(type)].includes(initial.length), "an initial value has the wrong size");
  return {
    name: required(source.name()),
    type,
    initial:
      initial.length > 0 ? valueOf({ type, firstWord: 0, choiceOfWord }, initial) : undefined,
    min: low <= -maxWord ? -Infinity : Number(low) / scale,
    max: high >= maxWord ? Infinity : Number(high) / scale,
    firstWord: source.word(),
    low,
    high,
    choices: choices.map(([, name]) => name),
    choiceOfWord,
    visibleTo: required(visibilities[source.visibleTo()], "a variable has an unknown visibility"),
    clearance: source.visibleTo(),
  };
}

/** The variable that each word belongs to. */
export function mapWords(variables: readonly Variable[]): Variable[] {
  const owners: Variable[] = [];
  for (const variable of [...variables].sort((a, b) => a.firstWord - b.firstWord)) {
    check(variable.firstWord >= owners.length, "two variables share a word");
    check(variable.firstWord === owners.length, "there is a gap between variables");
    owners.push(...Array<Variable>(wordsIn(variable.type)).fill(variable));
  }
  return owners;
}

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

function unpackText(words: Words): string {
  const bytes = words.flatMap((word) =>
    Array.from({ length: textBytesPerWord }, (_, i) => Number((word >> BigInt(8 * i)) & 255n)),
  );
  return utf8.decode(Uint8Array.from(bytes.slice(0, [...bytes, 0].indexOf(0))));
}

function valueOf(
  { type, firstWord, choiceOfWord }: Pick<Variable, "type" | "firstWord" | "choiceOfWord">,
  words: Words,
): Value {
  const word = at(words, firstWord);
  const float = (offset: number) => Number(at(words, firstWord + offset)) / one;
  switch (type) {
    case "float":
      return float(0);
    case "int":
    case "entity":
      return Number(word);
    case "bool":
    case "trigger":
      return word !== 0n;
    case "enum":
      return choiceOfWord.get(word) ?? "";
    case "vector":
      return { x: float(0), y: float(1), z: float(2) };
    case "text":
      return unpackText(words.slice(firstWord, firstWord + textWords));
  }
}

export function valuesOf(variables: readonly Variable[], words: Words): Map<string, Value> {
  return new Map(variables.map((variable) => [variable.name, valueOf(variable, words)]));
}
