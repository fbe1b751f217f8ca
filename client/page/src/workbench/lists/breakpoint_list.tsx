// The room's breakpoints, and the form that adds one for the chosen entity or its kind.
import { type SubmitEvent, useState } from "react";
import type { Catalogue, Kind } from "../api/kinds";
import type { BreakpointSpec } from "../api/room";
import type { Session } from "../session/session";
import type { Snapshot } from "../session/snapshot";
import { entityText, transitionText } from "../words";

type Trigger = BreakpointSpec["on"];
const triggers: Record<Trigger, string> = {
  state: "enters the state",
  transition: "takes the transition",
  event: "gets the event",
  condition: "meets the condition",
};

/** What the server takes, and what to show for it. A condition is typed. */
function optionsFor(on: Trigger, kind: Kind, { events }: Catalogue): [string, string][] {
  if (on === "event") return events.map(({ name }) => [name, name]);
  if (on === "transition")
    return kind.transitions.map((each) => [each.id, `${transitionText(kind, each)} ${each.label}`]);
  return kind.states
    .filter(({ path, type }) => path !== "" && !type.endsWith("history"))
    .map(({ path }) => [path, path]);
}

function AddForm({
  session,
  snapshot,
  kind,
}: {
  session: Session;
  snapshot: Snapshot;
  kind: Kind;
}) {
  const [on, setOn] = useState<Trigger>("state");
  const entity = snapshot.details?.id;
  const submit = (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const typed = new FormData(event.currentTarget);
    const isForOne = entity !== undefined && typed.get("scope") === "entity";
    const scope = isForOne ? { entity } : { kind: kind.name };
    const what = typed.get("what") as string;
    void session.command((api) => api.addBreakpoint({ ...scope, on, what }));
  };
  return (
    <form className="panel-form" aria-label="Add a breakpoint" onSubmit={submit}>
      <div className="controls">
        <span className="hint">Stop when</span>
        <select name="scope" aria-label="Who">
          {entity !== undefined && <option value="entity">{entityText(kind.name, entity)}</option>}
          <option value="kind">any {kind.name}</option>
        </select>
        <select
          aria-label="Stop on"
          value={on}
          onChange={({ target }) => setOn(target.value as Trigger)}
        >
          {Object.entries(triggers).map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      </div>
      <div className="controls">
        {on === "condition" ? (
          <input
            name="what"
            aria-label="Which"
            placeholder="health < 20"
            spellCheck={false}
            required
          />
        ) : (
          <select name="what" aria-label="Which" required>
            {optionsFor(on, kind, snapshot.catalogue).map(([value, text]) => (
              <option key={value} value={value}>
                {text}
              </option>
            ))}
          </select>
        )}
        <button className="primary">Add</button>
      </div>
    </form>
  );
}

export function BreakpointList({ session, snapshot }: { session: Session; snapshot: Snapshot }) {
  const { kind, status } = snapshot;
  return (
    <>
      {kind && <AddForm session={session} snapshot={snapshot} kind={kind} />}
      <ul className="rows breakpoints" aria-label="Breakpoints">
        {status.breakpoints.map(({ id, kind, entity, text, problem }) => {
          const title = `${entity === 0 ? `any ${kind}` : entityText(kind, entity)} ${text}`;
          return (
            <li key={id} className={id === status.stopped_by?.breakpoint ? "hit" : ""}>
              <div className="line">
                <span className="title">{title}</span>
                <button
                  className="link"
                  aria-label={`Remove ${title}`}
                  onClick={() => void session.command((api) => api.removeBreakpoint(id))}
                >
                  Remove
                </button>
              </div>
              {problem && <p className="failure">{problem}</p>}
            </li>
          );
        })}
      </ul>
    </>
  );
}
