// An entity's variables, each in a field that sets it.
import type { Variable } from "./api";
import { html, type Row, Rows, setText } from "./dom";

/** Resolves to whether the server took the value. */
export type Setter = (variable: string, value: Variable["value"]) => Promise<boolean>;

/** A longer list scrolls. */
const mostLines = 8;

/** Without `set` the fields are disabled. */
export function variableRows(set: Setter | undefined): Rows<Variable> {
  return new Rows(
    html("div", "variable-list"),
    ({ name }) => name,
    (variable) => (typeof variable.value === "string" ? variableRow : dataRow)(variable, set),
  );
}

function variableRow(
  { name, type, value, choices, set_by }: Variable,
  set: Setter | undefined,
): Row<Variable> {
  const mayBeNone = type === "row" || (type === "enum" && value === "none");
  const named = [...new Set([...(mayBeNone ? ["none"] : []), ...choices])];
  const options = type === "bool" || type === "trigger" ? ["false", "true"] : named;
  const field =
    options.length > 0
      ? html("select", "", ...options.map((each) => new Option(each, each)))
      : html("input");
  const submit = async () => {
    const accepted = await set?.(name, field.value);
    field.ariaInvalid = `${!accepted}`;
    if (accepted) field.blur();
  };
  field.disabled = !set;
  field.ariaLabel = name;
  field.spellcheck = false;
  field.addEventListener("blur", () => (field.ariaInvalid = "false"));
  if (field instanceof HTMLSelectElement) {
    field.addEventListener("change", () => void submit());
  } else {
    field.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") void submit();
      if (key === "Escape") field.blur();
    });
  }

  const element = html("label", set_by ? "driven" : "", html("span", "", name), field);
  element.title = set_by ? `${name}: ${type}, set by ${set_by}` : `${name}: ${type}`;
  return {
    element,
    update({ value: present }) {
      if (typeof present === "string") show(field, present);
    },
  };
}

/** Leaves alone what is being typed. */
function show(field: HTMLElement & { value: string }, text: string): void {
  if (document.activeElement !== field && field.value !== text) field.value = text;
}

/** JSON with a line for each element or field. */
function linesOf(value: object): string[] {
  if (Array.isArray(value)) return value.map((item) => JSON.stringify(item));
  return Object.entries(value).map(([k, item]) => `${JSON.stringify(k)}: ${JSON.stringify(item)}`);
}

function parse(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}

/** A record, a list or a map, which is edited as JSON. */
function dataRow({ name, type }: Variable, set: Setter | undefined): Row<Variable> {
  const field = html("textarea");
  const count = html("small");
  Object.assign(field, { readOnly: !set, ariaLabel: name, spellcheck: false, wrap: "off" });
  field.addEventListener("blur", () => (field.ariaInvalid = "false"));
  const submit = async () => {
    const value = parse(field.value);
    const accepted = value !== undefined && (await set?.(name, value)) === true;
    field.ariaInvalid = `${!accepted}`;
    if (accepted) field.blur();
  };
  field.addEventListener("keydown", (event) => {
    if (event.key === "Escape") field.blur();
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    void submit();
  });

  const element = html("label", "", html("span", "", name, " ", count), field);
  element.title = `${name}: ${type}, as JSON. Enter sets it, and Shift+Enter starts a line.`;
  return {
    element,
    update({ value }) {
      if (typeof value === "string") return;
      const lines = linesOf(value);
      const [open, close] = Array.isArray(value) ? ["[", "]"] : ["{", "}"];
      show(field, `${open}${lines.join(",\n ")}${close}`);
      setText(count, type === "record" ? "" : `(${lines.length})`);
      field.rows = Math.min(Math.max(lines.length, 1), mostLines);
    },
  };
}
