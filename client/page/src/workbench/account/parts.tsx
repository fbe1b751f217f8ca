// The small parts that the account's panels share.
import type { Entity } from "@statecast/client";
import { createContext, type ReactNode, useContext } from "react";
import type { Reading } from "../api/entities";
import type { EventRecord } from "../api/history";
import type { Choice } from "../session/snapshot";
import { durationText, entityText } from "../words";

/** Where a click on an entity's name, or on a time, leads. */
export interface Navigation {
  readonly choose: (choice: Choice) => void;
  readonly seek: (tick: number) => void;
}

export const NavigationContext = createContext<Navigation | undefined>(undefined);
/** Only the times read it, so that the rows round them are not drawn again on each tick. */
export const ClockContext = createContext({ tick: 0, tick_rate: 1 });

export function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <details className="section" aria-label={title} open>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

export function Readings({ readings }: { readings: readonly Reading[] }) {
  return readings.map(({ name, value }, index) => (
    <span key={index} className="reading">
      {name} = <b>{value}</b>
    </span>
  ));
}

export function EntityLink({ kind, id }: { kind?: string; id: Entity }) {
  const navigation = useContext(NavigationContext);
  const choose = () => navigation?.choose({ entity: id, kind });
  return (
    <button className="link" onClick={choose}>
      {entityText(kind, id)}
    </button>
  );
}

/** How long ago a tick was. It covers its whole row, so that a click on the row seeks. */
export function SeekButton({ tick }: { tick: number }) {
  const navigation = useContext(NavigationContext);
  const { tick: now, tick_rate } = useContext(ClockContext);
  return (
    <button className="seek" title={`Go to tick ${tick}`} onClick={() => navigation?.seek(tick)}>
      {now <= tick ? "now" : `${durationText((now - tick) / tick_rate)} ago`}
    </button>
  );
}

/** "from guard 2" */
export function Sender({ event: { origin, sender, sender_kind } }: { event: EventRecord }) {
  if (origin === "order") return "from an admin or the host";
  if (sender === 0) return origin === "message" ? "from a client" : null;
  return (
    <span>
      {origin === "message" ? "from the client of " : "from "}
      <EntityLink kind={sender_kind || undefined} id={sender} />
    </span>
  );
}

export function EventTerms({ event }: { event: EventRecord }) {
  return (
    <>
      <code className="event">{event.name}</code>
      <Sender event={event} />
      <Readings readings={event.values} />
    </>
  );
}

/** Says that a history is still being worked out, or why part of it is missing. */
export function Completeness({ complete, gap }: { complete: boolean; gap: string }) {
  const text = complete ? gap : "Working out the past from the recording…";
  return text ? <p className="hint remark">{text}</p> : null;
}
