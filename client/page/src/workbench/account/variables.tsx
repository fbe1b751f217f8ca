// An entity's variables, each in a field that sets it.
import { type KeyboardEvent, useState } from "react";
import type { Variable } from "../api/entities";

/** Resolves to whether the server took the value. */
export type Setter = (variable: string, json: string) => Promise<boolean>;

/** A longer list scrolls. */
const mostLines = 8;

function textOf({ type, value }: Variable): string {
  if (typeof value === "string") return value;
  const lines = value.join(",\n ");
  return type === "list" ? `[${lines}]` : `{${lines}}`;
}

/** Text that is not a JSON list or object is sent as text, for the server to read or refuse. */
function isStructured(text: string): boolean {
  try {
    return JSON.parse(text) instanceof Object;
  } catch {
    return false;
  }
}

function optionsOf({ type, value, choices }: Variable): string[] {
  if (type === "bool" || type === "trigger") return ["false", "true"];
  const mayBeNone = type === "row" || (type === "enum" && value === "none");
  return [...new Set([...(mayBeNone ? ["none"] : []), ...choices])];
}

interface Props {
  readonly variable: Variable;
  readonly set: Setter | undefined;
}

/** It shows what is being typed while it has the focus, and otherwise what the variable holds. */
function TextField({ variable, set }: Props) {
  const { name, value } = variable;
  const [draft, setDraft] = useState<{ text: string; isRefused?: boolean }>();
  const isData = typeof value !== "string";
  const text = draft?.text ?? textOf(variable);
  const press = (event: KeyboardEvent<HTMLElement>) => {
    const field = event.currentTarget;
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape") field.blur();
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    void set?.(name, isData && isStructured(text) ? text : JSON.stringify(text)).then((isTaken) => {
      if (isTaken) field.blur();
      else setDraft((last) => last && { ...last, isRefused: true });
    });
  };
  const Field = isData ? "textarea" : "input";
  return (
    <Field
      aria-label={name}
      aria-invalid={draft?.isRefused}
      value={text}
      readOnly={!set}
      spellCheck={false}
      {...(isData && { wrap: "off", rows: Math.min(text.split("\n").length, mostLines) })}
      onFocus={() => set && setDraft({ text })}
      onChange={({ target }) => setDraft({ text: target.value })}
      onBlur={() => setDraft(undefined)}
      onKeyDown={press}
    />
  );
}

function Row({ variable, set }: Props) {
  const { name, type, value, set_by } = variable;
  const options = optionsOf(variable);
  const isData = typeof value !== "string";
  const help = isData ? ", as JSON. Enter sets it, and Shift+Enter starts a line." : "";
  return (
    <label
      className={`${set_by ? "driven" : ""} ${isData ? "wide" : ""}`}
      title={`${name}: ${type}${set_by ? `, set by ${set_by}` : ""}${help}`}
    >
      <span>
        {name} {isData && type !== "record" && <small>({value.length})</small>}
      </span>
      {options.length > 0 && !isData ? (
        <select
          aria-label={name}
          value={value}
          disabled={!set}
          onChange={({ target }) => void set?.(name, JSON.stringify(target.value))}
        >
          {options.map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      ) : (
        <TextField variable={variable} set={set} />
      )}
    </label>
  );
}

/** Without `set` the fields are read-only. */
export function Variables(props: { variables: readonly Variable[]; set: Setter | undefined }) {
  if (props.variables.length === 0) return <p className="hint remark">It has no variables.</p>;
  return (
    <div className="fields remark">
      {props.variables.map((variable) => (
        <Row key={variable.name} variable={variable} set={props.set} />
      ))}
    </div>
  );
}
