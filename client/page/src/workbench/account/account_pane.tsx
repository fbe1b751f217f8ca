// The pane that accounts for the chosen entity, and shows the source of what is selected.
import { type ReactNode, useMemo } from "react";
import { Tabs } from "../layout/tabs";
import type { Selection } from "../selection";
import type { Session } from "../session/session";
import type { Snapshot } from "../session/snapshot";
import { EventLog } from "./event_log";
import { Headline } from "./headline";
import { HistoryPanel } from "./history_panel";
import { NowPanel } from "./now_panel";
import { ClockContext, type Navigation, NavigationContext } from "./parts";
import { SendForm } from "./send_form";
import { type Setter, Variables } from "./variables";

export type AccountTab = "Now" | "Variables" | "History" | "Events" | "Source";

interface Props {
  readonly session: Session;
  readonly snapshot: Snapshot;
  readonly source: ReactNode;
  readonly tab: AccountTab;
  readonly onTab: (tab: AccountTab) => void;
  readonly onSelect: (selection: Selection) => void;
}

export function AccountPane({ session, snapshot, source, tab, onTab, onSelect }: Props) {
  const { status, catalogue, entity, kind, details, history } = snapshot;
  const navigation = useMemo<Navigation>(
    () => ({ choose: session.choose, seek: (tick) => void session.seek(tick) }),
    [session],
  );
  const target = status.replay ? undefined : details?.id;
  const set: Setter | undefined =
    target === undefined
      ? undefined
      : (name, json) => session.order((api) => api.set(target, name, json));
  const absence = (
    <p className="hint remark">
      {entity === undefined
        ? "Click a character, or choose an entity from the list."
        : "That entity is not in the room on this tick. Its history and events are still here."}
    </p>
  );
  const events = history && (
    <>
      {target !== undefined && (
        <SendForm
          events={catalogue.events}
          onSend={(event, values) => void session.order((api) => api.send(target, event, values))}
        />
      )}
      <EventLog history={history} />
    </>
  );
  const now = details && kind && <NowPanel {...{ details, kind, onSelect }} />;
  const variables = details && <Variables key={entity} variables={details.variables} set={set} />;
  const past = history && <HistoryPanel key={entity} history={history} kind={kind} />;
  return (
    <section className="pane account" aria-label="Account" aria-busy={history?.complete === false}>
      <NavigationContext value={navigation}>
        <ClockContext value={status}>
          <Headline snapshot={snapshot} />
          <Tabs
            label="Account"
            open={tab}
            onOpen={onTab}
            tabs={[
              { name: "Now", content: now ?? absence },
              { name: "Variables", content: variables ?? absence },
              { name: "History", content: past ?? absence },
              { name: "Events", content: events ?? absence },
              {
                name: "Source",
                content: <div className="remark">{source}</div>,
                staysMounted: true,
              },
            ]}
          />
        </ClockContext>
      </NavigationContext>
    </section>
  );
}
