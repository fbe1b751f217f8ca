// The form that sends an event to the chosen entity.
import { type SubmitEvent, useState } from "react";
import type { Catalogue, EventField } from "../api/kinds";

const isText = ({ type }: EventField) => type === "text" || type === "enum" || type === "row";

/** Text that is not JSON stays text, so that the server refuses it in its own words. */
function parse(field: EventField, text: string): unknown {
  if (isText(field)) return text;
  try {
    return JSON.parse(field.type === "entity" ? text.replace(/^#/, "") : text);
  } catch {
    return text;
  }
}

function Field({ field }: { field: EventField }) {
  const { name, type, initial } = field;
  const usual = typeof initial === "string" ? initial : JSON.stringify(initial ?? undefined);
  const choices = type === "bool" ? ["false", "true"] : (field.choices ?? []);
  return (
    <label title={`${name}: ${type}`}>
      <span>{name}</span>
      {choices.length > 0 ? (
        <select name={name} defaultValue={usual}>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <input name={name} placeholder={usual} autoComplete="off" spellCheck={false} />
      )}
    </label>
  );
}

interface Props {
  readonly events: Catalogue["events"];
  readonly onSend: (event: string, values: object) => void;
}

export function SendForm({ events, onSend }: Props) {
  const [name, setName] = useState<string>();
  const event = events.find((each) => each.name === name) ?? events[0];
  if (!event) return null;
  const submit = (submission: SubmitEvent<HTMLFormElement>) => {
    submission.preventDefault();
    const typed = new FormData(submission.currentTarget);
    // A field that is left blank has its initial value.
    const values = event.fields.flatMap((field) => {
      const text = typed.get(field.name) as string;
      return text === "" ? [] : [[field.name, parse(field, text)] as const];
    });
    onSend(event.name, Object.fromEntries(values));
  };
  return (
    <form className="panel-form" aria-label="Send an event" onSubmit={submit}>
      <div className="controls">
        <select
          aria-label="Event"
          value={event.name}
          onChange={({ target }) => setName(target.value)}
        >
          {events.map((each) => (
            <option key={each.name}>{each.name}</option>
          ))}
        </select>
        <button className="primary">Send</button>
      </div>
      <div key={event.name} className="fields">
        {event.fields.map((field) => (
          <Field key={field.name} field={field} />
        ))}
      </div>
    </form>
  );
}
