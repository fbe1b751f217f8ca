// One entry of an entity's history: what happened, what set it off, and what it changed.
import { Fragment, memo, useState } from "react";
import type { HistoryEntry } from "../api/history";
import { lastName } from "../words";
import { EventTerms, Readings, SeekButton } from "./parts";
import { partsOf, takenIn } from "./past";

export function titleOf(entry: HistoryEntry): string {
  const leaves = entry.entered.map(lastName).join(", ");
  switch (entry.cause) {
    case "start":
      return `Started in ${leaves || "no state"}`;
    case "reload":
      return leaves ? `Reloaded into ${leaves}` : "Reloaded";
    case "removal":
      return "Removed";
    case "order":
      return entry.order;
    case "transition":
      return takenIn(entry)
        .map((taken) => partsOf(taken).title)
        .join("; ");
  }
}

export function Change({ name, from, to }: HistoryEntry["changes"][number]) {
  return (
    <span className="reading changed">
      {name}: {from} → <b>{to}</b>
    </span>
  );
}

/** A title names a transition's own target, which may be a group, a history or one of several. */
function Entered({ entry }: { entry: HistoryEntry }) {
  const title = titleOf(entry);
  const leaves = entry.entered.map(lastName).join(", ");
  const isTold = entry.cause !== "transition" || title.endsWith(`→ ${leaves}`);
  return isTold || !leaves ? null : <span>entered {leaves}</span>;
}

function Losers({ candidates }: Pick<HistoryEntry, "candidates">) {
  const [isOpen, setIsOpen] = useState(false);
  if (candidates.length === 0) return null;
  return (
    <details className="losers" onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary>
        {candidates.length} other {candidates.length === 1 ? "candidate" : "candidates"}
      </summary>
      <ul>
        {(isOpen ? candidates : []).map((candidate, index) => (
          <li key={index} title={candidate.place}>
            <div className="line">
              <b>{partsOf(candidate).title}</b>
              <span className="verdict">{candidate.verdict}</span>
            </div>
            <div className="terms">
              <code>{partsOf(candidate).label}</code>
              <Readings readings={candidate.readings} />
            </div>
          </li>
        ))}
      </ul>
    </details>
  );
}

/** Without `isBrief`, it also has what changed, and the candidates that lost. */
export const Entry = memo(function Entry(props: { entry: HistoryEntry; isBrief?: boolean }) {
  const { entry, isBrief } = props;
  const { tick, times, cause, event, changes, candidates } = entry;
  return (
    <>
      <div className="line">
        <b className="title">{titleOf(entry)}</b>
        {times > 1 && <span className="verdict">{times} times, last</span>}
        <SeekButton tick={tick} />
      </div>
      <div className="terms">
        {cause === "order" && <span>by an admin’s order</span>}
        {takenIn(entry).map((taken, index) => (
          <Fragment key={index}>
            {partsOf(taken).label !== `on ${event?.name ?? ""}` && (
              <code>{partsOf(taken).label}</code>
            )}
            <Readings readings={taken.readings} />
          </Fragment>
        ))}
        {event && <EventTerms event={event} />}
        {(isBrief ? [] : changes).map((change, index) => (
          <Change key={index} {...change} />
        ))}
        <Entered entry={entry} />
        {takenIn(entry).map(({ place }, index) => (
          <span key={index} className="place" title={place}>
            {lastName(place).replace(/(:\d+):\d+$/, "$1")}
          </span>
        ))}
      </div>
      {!isBrief && <Losers candidates={candidates.filter(({ taken }) => !taken)} />}
    </>
  );
});
