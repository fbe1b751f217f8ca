// Form fields for typed values: a game's join parameters, or those of a message.
import type { Entity, Scalar, Values, VariableType } from "@statecast/client";
import { element, setText } from "../dom";
import { textProblem, usualTextBytes } from "./text_limits";
import { titleOf } from "./values";

export interface FieldInfo {
  readonly name: string;
  readonly type: VariableType;
  /** A join parameter's vector is a list. */
  readonly initial?: Scalar | readonly number[] | undefined;
  readonly choices?: readonly string[];
  /** What to show for each choice in place of its name, and beneath it once it is chosen. */
  readonly labels?: readonly string[];
  readonly details?: readonly string[];
  /** Of a number, or of a text's count of characters. */
  readonly min?: number;
  readonly max?: number;
  /** The entities to choose from, with what to show for each. Without it, an id is typed. */
  readonly entities?: () => readonly (readonly [Entity, string])[];
  /** The most UTF-8 that a text holds. */
  readonly bytes?: number;
}

interface Editor {
  readonly parts: readonly HTMLElement[];
  /** Gives nothing for a number or a vector left blank, which then takes the game's default. */
  read(): Scalar | undefined;
}

/** More choices than this are shown as a drop-down list. */
const mostChips = 4;

function input(type: string, label: string): HTMLInputElement {
  return Object.assign(element("input", ""), { type, ariaLabel: label, autocomplete: "off" });
}

export function textInput({
  name,
  initial,
  min,
  max,
  bytes = usualTextBytes,
}: FieldInfo): HTMLInputElement {
  const box = input("text", name);
  if (typeof initial === "string") box.defaultValue = initial;
  // No character has fewer bytes than UTF-16 units, so this stops nothing that the server would take.
  box.maxLength = bytes;
  box.addEventListener("input", () =>
    box.setCustomValidity(textProblem(box.value, min, max, bytes)),
  );
  return box;
}

function numberInput({
  name,
  type,
  initial,
  min = -Infinity,
  max = Infinity,
}: FieldInfo): HTMLInputElement {
  const box = input("number", name);
  box.step = type === "int" || type === "entity" ? "1" : "any";
  if (typeof initial === "number") box.defaultValue = String(initial);
  if (Number.isFinite(min)) box.min = String(min);
  if (Number.isFinite(max)) box.max = String(max);
  return box;
}

function choiceEditor({
  name,
  type,
  initial,
  choices = [],
  labels = choices,
  details = [],
}: FieldInfo): Editor {
  const first = initial ?? choices[0];
  if (choices.length > mostChips || type === "row") {
    const list = element(
      "select",
      "",
      ...choices.map(
        (choice, i) => new Option(labels[i], choice, choice === first, choice === first),
      ),
    );
    list.ariaLabel = name;
    const detail = element("small", "detail");
    const explain = () => setText(detail, details[list.selectedIndex] ?? "");
    list.addEventListener("change", explain);
    explain();
    return { parts: [list, detail], read: () => list.value };
  }
  const radios = choices.map((value) =>
    Object.assign(input("radio", value), { name, value, defaultChecked: value === first }),
  );
  return {
    parts: radios.map((radio) => element("label", "chip", radio, radio.value)),
    read: () => radios.find((radio) => radio.checked)?.value,
  };
}

function entityEditor(name: string, entities: NonNullable<FieldInfo["entities"]>): Editor {
  const list = element("select", "", new Option("nobody", "0"));
  list.ariaLabel = name;
  // The view keeps changing, so the list is made as it is about to open.
  const refill = () => {
    const chosen = list.value;
    const options = entities().map(
      ([id, label]) => new Option(label, `${id}`, false, `${id}` === chosen),
    );
    list.replaceChildren(new Option("nobody", "0"), ...options);
  };
  list.addEventListener("pointerdown", refill);
  list.addEventListener("focus", refill);
  return { parts: [list], read: () => Number(list.value) };
}

function vectorEditor({ name, initial }: FieldInfo): Editor {
  const parts: unknown[] = typeof initial === "object" ? Object.values(initial) : [];
  const boxes = ["x", "y", "z"].map((axis, i) =>
    numberInput({
      name: `${name} ${axis}`,
      type: "float",
      initial: typeof parts[i] === "number" ? parts[i] : undefined,
    }),
  );
  const read = () => {
    const [x = 0, y = 0, z = 0] = boxes.map(({ value }) => Number(value));
    return boxes.some(({ value }) => value !== "") ? { x, y, z } : undefined;
  };
  return { parts: boxes, read };
}

function editorOf(field: FieldInfo): Editor {
  if (field.entities) return entityEditor(field.name, field.entities);
  switch (field.type) {
    case "text": {
      const box = textInput(field);
      return { parts: [box], read: () => box.value };
    }
    case "bool":
    case "trigger": {
      const box = Object.assign(input("checkbox", field.name), {
        defaultChecked: field.initial === true,
      });
      return { parts: [box], read: () => box.checked };
    }
    case "enum":
    case "row":
      return choiceEditor(field);
    case "vector":
      return vectorEditor(field);
    default: {
      const box = numberInput(field);
      return { parts: [box], read: () => (box.value === "" ? undefined : box.valueAsNumber) };
    }
  }
}

export class Fields {
  readonly rows: readonly HTMLElement[];
  private readonly editors: readonly (readonly [string, Editor])[];

  constructor(fields: readonly FieldInfo[]) {
    this.editors = fields.map((field) => [field.name, editorOf(field)]);
    this.rows = this.editors.map(([name, { parts }]) =>
      element("div", "field", element("span", "name", titleOf(name)), element("div", "", ...parts)),
    );
  }

  read(): Values {
    return Object.fromEntries(
      this.editors.flatMap(([name, editor]) => {
        const value = editor.read();
        return value === undefined ? [] : [[name, value]];
      }),
    );
  }
}
