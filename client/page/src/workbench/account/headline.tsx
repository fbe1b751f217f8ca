// The top of the account: who it is, its last change of state, and what led to that.
import type { Snapshot } from "../session/snapshot";
import { entityText, lastName } from "../words";
import { Change, Entry, titleOf } from "./entry";
import { Completeness, EventTerms, SeekButton } from "./parts";
import { causesOf, lastChange } from "./past";

export function Headline({ snapshot: { entity, kind, details, history } }: { snapshot: Snapshot }) {
  const entries = history?.entries ?? [];
  const change = lastChange(entries);
  const absence = entity === undefined ? "no entity is chosen" : change ? "gone" : "not here";
  return (
    <header className="headline">
      <div className="who">
        <h2>{entity === undefined ? kind?.name : entityText(kind?.name, entity)}</h2>
        <span className="hint">{details?.name !== kind?.name && details?.name}</span>
        <span className={details ? "leaves" : "hint"} aria-label="Active states">
          {details?.leaves.map(lastName).join(", ") ?? absence}
        </span>
      </div>
      {details?.hold && <p className="failure">{details.hold}</p>}
      {history && !change && (
        <div className="why">
          <Completeness {...history} />
        </div>
      )}
      {change && (
        <div className="why" role="group" aria-label="Last change">
          <div className="entry">
            <Entry entry={change} isBrief />
          </div>
          {causesOf(entries, change).map(({ change, entry }) => (
            <div key={change.name} className="entry cause">
              <div className="terms">
                <Change {...change} />
                <span>by</span>
                {entry.event ? <EventTerms event={entry.event} /> : <span>{titleOf(entry)}</span>}
              </div>
              <SeekButton tick={entry.tick} />
            </div>
          ))}
        </div>
      )}
    </header>
  );
}
