// An entity's recent past: when it was in which state, and why it took each transition.
import type { EntityDetails, HistoryEntry, StateId } from "./api";
import { candidateRows, readingRows } from "./candidates";
import { button, html, type Row, Rows, section, setText } from "./dom";
import { lastChange, type Machine } from "./machine";

const leastSeconds = 10;
const mostSeconds = 60;

/** In ticks. */
export interface StateSpan {
  readonly state: StateId;
  /** Absent if it began before the history does. */
  readonly from?: number;
  readonly until: number;
}

/** The spans of time in leaf states that the history records. */
export function spansOf(
  machine: Machine,
  { history, active, tick }: Pick<EntityDetails, "history" | "active" | "tick">,
): StateSpan[] {
  const spans: StateSpan[] = [];
  const open = new Map<StateId, number | undefined>();
  for (const entry of history) {
    for (const { transition, taken } of entry.candidates) {
      const { source } = machine.transition(transition);
      if (taken && !open.has(source)) open.set(source, undefined);
    }
    for (const entered of entry.entered) {
      for (const [state, from] of open) {
        if (!machine.ends(entered, state)) continue;
        spans.push({ state, from, until: entry.tick });
        open.delete(state);
      }
      open.set(entered, entry.tick);
    }
  }
  spans.push(...active.map(({ state, since }) => ({ state, from: since, until: tick })));
  return spans.filter(({ state }) => machine.isLeaf(state));
}

type KeyedEntry = [string, HistoryEntry];

/** Two entries of one tick may be alike, so the key numbers them. A repeat keeps its key. */
function keyed(history: readonly HistoryEntry[]): KeyedEntry[] {
  return history.map((entry, i) => {
    const first = history.findIndex((other) => other.first_tick === entry.first_tick);
    return [`${entry.first_tick}.${i - first}`, entry];
  });
}

function historyRows(list: HTMLElement, rowOf: (entry: HistoryEntry) => Row<KeyedEntry>) {
  return new Rows<KeyedEntry>(
    list,
    ([key]) => key,
    ([, entry]) => rowOf(entry),
  );
}

export class Timeline {
  /** The last change of state, and its reason. */
  readonly headline = html("div", "headline");
  readonly element: HTMLElement;
  private now = 0;
  private start = 0;
  private readonly scale = html("span");
  private readonly details = new WeakMap<HistoryEntry, HTMLDetailsElement>();
  private readonly latest = historyRows(this.headline, (entry) => this.entryRow(entry, false));
  private readonly entries = historyRows(html("div", "moments"), (each) =>
    this.entryRow(each, true),
  );
  private readonly marks = historyRows(html("div", "track"), (entry) => this.markRow(entry));
  private readonly lanes = new Rows<[StateId, StateSpan[]]>(
    html("div"),
    ([state]) => `${state}`,
    ([state]) => this.laneRow(state),
  );

  constructor(
    private readonly machine: Machine,
    private readonly tickRate: number,
  ) {
    this.element = section(
      "timeline",
      "Recent transitions",
      this.lanes.element,
      html("div", "lane", html("span"), this.marks.element),
      html("div", "lane hint", html("span"), html("div", "line", this.scale, "now")),
      this.entries.element,
    );
  }

  update(details: EntityDetails): void {
    const age = (details.tick - (details.history[0]?.tick ?? details.tick)) / this.tickRate;
    const seconds = Math.min((Math.floor(age / leastSeconds) + 1) * leastSeconds, mostSeconds);
    this.now = details.tick;
    this.start = this.now - seconds * this.tickRate;
    setText(this.scale, `${seconds} s ago`);

    const spans = spansOf(this.machine, details).filter(({ until }) => until >= this.start);
    const states = [...new Set(spans.map(({ state }) => state))].sort((a, b) => a - b);
    this.lanes.update(states.map((id) => [id, spans.filter(({ state }) => state === id)]));
    const entries = keyed(details.history).reverse();
    const last = lastChange(details.history);
    this.entries.update(entries);
    this.latest.update(entries.filter(([, entry]) => entry === last));
    this.marks.update(entries.filter(([, { tick }]) => tick >= this.start));
  }

  private percent(tick: number): number {
    return (100 * Math.max(tick - this.start, 0)) / (this.now - this.start);
  }

  private laneRow(state: StateId): Row<[StateId, StateSpan[]]> {
    const bars = new Rows<StateSpan>(
      html("div", "track"),
      (_, index) => `${index}`,
      () => {
        const bar = html("i");
        const update = ({ from, until }: StateSpan) => {
          bar.style.right = `${100 - this.percent(until)}%`;
          bar.style.width = `${this.percent(until) - this.percent(from ?? 0)}%`;
          bar.classList.toggle("earlier", from === undefined);
          bar.classList.toggle("active", until === this.now);
        };
        return { element: bar, update };
      },
    );
    const name = html("span", "", this.machine.state(state).name);
    return {
      element: html("div", "lane", name, bars.element),
      update: ([, spans]) => bars.update(spans),
    };
  }

  private markRow(entry: HistoryEntry): Row<KeyedEntry> {
    const mark = button(`mark ${sortOf(entry)}`, "", () => {
      const details = this.details.get(entry);
      details?.toggleAttribute("open", true);
      details?.scrollIntoView({ block: "nearest" });
    });
    mark.title = mark.ariaLabel = this.titleOf(entry);
    const update = ([, latest]: KeyedEntry) => {
      entry = latest;
      mark.style.left = `${this.percent(entry.tick)}%`;
    };
    return { element: mark, update };
  }

  private entryRow(entry: HistoryEntry, isListed: boolean): Row<KeyedEntry> {
    const age = html("span", "verdict");
    const reasons = this.reasonsRow(entry);
    const summary = html(
      "summary",
      "",
      html("div", "line", html("b", "", this.titleOf(entry)), age),
      reasons.element,
    );
    const candidates = candidateRows(this.machine);
    const element = html("details", `moment ${sortOf(entry)}`, summary, candidates.element);
    element.addEventListener("toggle", () => candidates.update(entry.candidates));
    const update = ([, latest]: KeyedEntry) => {
      entry = latest;
      if (isListed) this.details.set(entry, element);
      if (element.open) candidates.update(entry.candidates);
      reasons.update(entry);
      age.title = `Tick ${entry.tick}`;
      const seconds = ((this.now - entry.tick) / this.tickRate).toFixed(1);
      setText(age, `${entry.times > 1 ? `${entry.times} times, last ` : ""}${seconds} s ago`);
    };
    return { element, update };
  }

  private titleOf(entry: HistoryEntry): string {
    const { machine } = this;
    const taken = machine.taken(entry).map((transition) => machine.describe(transition));
    if (taken.length > 0) return taken.join("; ");
    return entry.order || `→ ${machine.names(entry.entered.filter((id) => machine.isLeaf(id)))}`;
  }

  /** A repeat has the same transitions, but may have other values. */
  private reasonsRow(entry: HistoryEntry): Row<HistoryEntry> {
    const element = html("div", "terms");
    if (entry.candidates.length === 0) {
      const hint = entry.order ? "by an admin's order" : "no reason was recorded";
      element.append(html("span", "hint", hint));
    }
    const rows = new Map(
      this.machine.taken(entry).map(({ id, label, place }) => {
        const readings = readingRows();
        const file = html("span", "hint place", place.slice(place.lastIndexOf("/") + 1));
        file.title = place;
        element.append(html("code", "", label), readings.element, file);
        return [id, readings];
      }),
    );
    const update = ({ candidates, event }: HistoryEntry) => {
      const cause = event ? [{ name: "event", value: event }] : [];
      for (const { transition, readings } of candidates) {
        rows.get(transition)?.update([...cause, ...readings]);
      }
    };
    return { element, update };
  }
}

function sortOf({ order, entered }: HistoryEntry): string {
  if (order) return "order";
  return entered.length > 0 ? "change" : "stay";
}
