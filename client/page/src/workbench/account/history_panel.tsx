// An entity's past: when it was in which state, and why it took each transition.
import { useContext, useMemo } from "react";
import type { History, HistoryEntry } from "../api/history";
import type { Kind } from "../api/kinds";
import { lastName } from "../words";
import { Entry } from "./entry";
import { ClockContext, Completeness } from "./parts";
import { type Span, spansOf } from "./past";

const [leastSeconds, mostSeconds] = [10, 60];

function Lanes({ spans }: { spans: readonly Span[] }) {
  const { tick: now, tick_rate } = useContext(ClockContext);
  const age = (now - (spans[0]?.from ?? now)) / tick_rate;
  const seconds = Math.min((Math.floor(age / leastSeconds) + 1) * leastSeconds, mostSeconds);
  const start = now - seconds * tick_rate;
  const percent = (tick: number) => (100 * Math.max(tick - start, 0)) / (now - start);
  const shown = spans.filter(({ until = now }) => until >= start);
  const paths = [...new Set(shown.map(({ path }) => path))].sort();
  return (
    <div className="lanes" role="img" aria-label={`The states of the last ${seconds} seconds`}>
      {paths.map((path) => (
        <div key={path} className="lane" title={path}>
          <span>{lastName(path)}</span>
          <div className="track">
            {shown
              .filter((span) => span.path === path)
              .map(({ from, until }, index) => (
                <i
                  key={index}
                  className={until === undefined ? "active" : ""}
                  style={{
                    right: `${100 - percent(until ?? now)}%`,
                    width: `${percent(until ?? now) - percent(from)}%`,
                  }}
                />
              ))}
          </div>
        </div>
      ))}
      <div className="lane hint">
        <span />
        <div className="line">
          <span>{seconds} s ago</span>
          <span>now</span>
        </div>
      </div>
    </div>
  );
}

/** Two entries of one tick may be alike, so the key numbers them. A repeat keeps its key. */
function keyOf({ first_tick }: HistoryEntry, index: number, entries: readonly HistoryEntry[]) {
  return `${first_tick}.${index - entries.findIndex((other) => other.first_tick === first_tick)}`;
}

export function HistoryPanel({ history, kind }: { history: History; kind: Kind | undefined }) {
  const { entries } = history;
  const spans = useMemo(() => (kind ? spansOf(kind, entries) : []), [kind, entries]);
  const rows = useMemo(
    () =>
      entries
        .map((entry, index) => (
          <li
            key={keyOf(entry, index, entries)}
            className={`entry ${entry.cause} ${entry.entered.length > 0 ? "change" : ""}`}
          >
            <Entry entry={entry} />
          </li>
        ))
        .reverse(),
    [entries],
  );
  return (
    <>
      {spans.length > 0 && <Lanes spans={spans} />}
      <ul className="rows" aria-label="History">
        {rows}
      </ul>
      <Completeness {...history} />
    </>
  );
}
