// The events that an entity has received, sent and emitted, newest first.
import { memo } from "react";
import type { History, LoggedEvent } from "../api/history";
import { Completeness, EntityLink, Readings, SeekButton, Sender } from "./parts";

function Route({ event }: { event: LoggedEvent }) {
  if (event.fate === "handled" || event.fate === "ignored") return <Sender event={event} />;
  if (event.to === 0) return null;
  return (
    <span>
      to <EntityLink id={event.to} kind={event.to_kind || undefined} />
    </span>
  );
}

export const EventLog = memo(function EventLog({ history }: { history: History }) {
  const rows = history.events.map((event, index) => (
    <li key={index} className={`entry ${event.fate}`}>
      <div className="line">
        <b className="title">{event.name}</b>
        <span className="verdict">{event.fate}</span>
        <SeekButton tick={event.tick} />
      </div>
      <div className="terms">
        <Route event={event} />
        <Readings readings={event.values} />
      </div>
    </li>
  ));
  return (
    <>
      <ul className="rows" aria-label="Events">
        {rows.reverse()}
      </ul>
      {rows.length === 0 && history.complete && <p className="hint remark">No events so far.</p>}
      <Completeness {...history} />
    </>
  );
});
