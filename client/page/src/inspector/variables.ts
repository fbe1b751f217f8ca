// An entity's variables, each in a field that sets it.
import type { Variable } from "./api";
import { html, type Row, Rows } from "./dom";

/** Resolves to whether the server took the value. */
export type Setter = (variable: string, value: string) => Promise<boolean>;

/** Without `set` the fields are disabled. */
export function variableRows(set: Setter | undefined): Rows<Variable> {
  return new Rows(
    html("div", "variable-list"),
    ({ name }) => name,
    (variable) => variableRow(variable, set),
  );
}

function variableRow(
  { name, type, choices, set_by }: Variable,
  set: Setter | undefined,
): Row<Variable> {
  const options = type === "bool" || type === "trigger" ? ["false", "true"] : choices;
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
    update({ value }) {
      if (document.activeElement !== field && field.value !== value) field.value = value;
    },
  };
}
