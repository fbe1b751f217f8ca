// An entity's recent past: when it was in which state, and why it took each transition.
import type { Account, Moment, StateId } from "./api";
import { candidateRows, readingRows } from "./candidates";
import { button, html, type Row, Rows, section, setText } from "./dom";
import { lastChange, type Machine } from "./machine";

const leastSeconds = 10;
const mostSeconds = 60;

/** In ticks. */
export interface Stay {
  readonly state: StateId;
  /** Absent if it began before the history does. */
  readonly from?: number;
  readonly until: number;
}

/** The stays in leaf states that the history tells of. */
export function staysOf(
  machine: Machine,
  { history, active, tick }: Pick<Account, "history" | "active" | "tick">,
): Stay[] {
  const stays: Stay[] = [];
  const open = new Map<StateId, number | undefined>();
  for (const moment of history) {
    for (const { transition, taken } of moment.candidates) {
      const { source } = machine.transition(transition);
      if (taken && !open.has(source)) open.set(source, undefined);
    }
    for (const entered of moment.entered) {
      for (const [state, from] of open) {
        if (!machine.ends(entered, state)) continue;
        stays.push({ state, from, until: moment.tick });
        open.delete(state);
      }
      open.set(entered, moment.tick);
    }
  }
  stays.push(...active.map(({ state, since }) => ({ state, from: since, until: tick })));
  return stays.filter(({ state }) => machine.isLeaf(state));
}

/** Two moments of one tick may be alike, so the key counts them. A repeat keeps its key. */
function keyed(history: readonly Moment[]): [string, Moment][] {
  return history.map((moment, i) => {
    const first = history.findIndex((other) => other.first_tick === moment.first_tick);
    return [`${moment.first_tick}.${i - first}`, moment];
  });
}

export class Timeline {
  /** The last change of state, and its reason. */
  readonly headline = html("div", "headline");
  readonly element: HTMLElement;
  private now = 0;
  private start = 0;
  private readonly scale = html("span");
  private readonly details = new WeakMap<Moment, HTMLDetailsElement>();
  private readonly latest = new Rows<[string, Moment]>(
    this.headline,
    ([key]) => key,
    ([, moment]) => this.momentRow(moment, false),
  );
  private readonly moments = new Rows<[string, Moment]>(
    html("div", "moments"),
    ([key]) => key,
    ([, moment]) => this.momentRow(moment, true),
  );
  private readonly marks = new Rows<[string, Moment]>(
    html("div", "track"),
    ([key]) => key,
    ([, moment]) => this.markRow(moment),
  );
  private readonly lanes = new Rows<[StateId, Stay[]]>(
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
      this.moments.element,
    );
  }

  update(account: Account): void {
    const age = (account.tick - (account.history[0]?.tick ?? account.tick)) / this.tickRate;
    const seconds = Math.min((Math.floor(age / leastSeconds) + 1) * leastSeconds, mostSeconds);
    this.now = account.tick;
    this.start = this.now - seconds * this.tickRate;
    setText(this.scale, `${seconds} s ago`);

    const stays = staysOf(this.machine, account).filter(({ until }) => until >= this.start);
    const states = [...new Set(stays.map(({ state }) => state))].sort((a, b) => a - b);
    this.lanes.update(states.map((id) => [id, stays.filter(({ state }) => state === id)]));
    const moments = keyed(account.history).reverse();
    const last = lastChange(account.history);
    this.moments.update(moments);
    this.latest.update(moments.filter(([, moment]) => moment === last));
    this.marks.update(moments.filter(([, { tick }]) => tick >= this.start));
  }

  private percent(tick: number): number {
    return (100 * Math.max(tick - this.start, 0)) / (this.now - this.start);
  }

  private laneRow(state: StateId): Row<[StateId, Stay[]]> {
    const bars = new Rows<Stay>(
      html("div", "track"),
      (_, index) => `${index}`,
      () => {
        const bar = html("i");
        const update = ({ from, until }: Stay) => {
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
      update: ([, stays]) => bars.update(stays),
    };
  }

  private markRow(moment: Moment): Row<[string, Moment]> {
    const mark = button(`mark ${sortOf(moment)}`, "", () => {
      const details = this.details.get(moment);
      details?.toggleAttribute("open", true);
      details?.scrollIntoView({ block: "nearest" });
    });
    mark.title = mark.ariaLabel = this.titleOf(moment);
    const update = ([, latest]: [string, Moment]) => {
      moment = latest;
      mark.style.left = `${this.percent(moment.tick)}%`;
    };
    return { element: mark, update };
  }

  private momentRow(moment: Moment, isListed: boolean): Row<[string, Moment]> {
    const age = html("span", "verdict");
    const reasons = this.reasonsRow(moment);
    const summary = html(
      "summary",
      "",
      html("div", "line", html("b", "", this.titleOf(moment)), age),
      reasons.element,
    );
    const candidates = candidateRows(this.machine);
    const element = html("details", `moment ${sortOf(moment)}`, summary, candidates.element);
    element.addEventListener("toggle", () => candidates.update(moment.candidates));
    const update = ([, latest]: [string, Moment]) => {
      moment = latest;
      if (isListed) this.details.set(moment, element);
      if (element.open) candidates.update(moment.candidates);
      reasons.update(moment);
      age.title = `Tick ${moment.tick}`;
      const seconds = ((this.now - moment.tick) / this.tickRate).toFixed(1);
      setText(age, `${moment.times > 1 ? `${moment.times} times, last ` : ""}${seconds} s ago`);
    };
    return { element, update };
  }

  private titleOf(moment: Moment): string {
    const { machine } = this;
    const taken = machine.taken(moment).map((transition) => machine.describe(transition));
    if (taken.length > 0) return taken.join("; ");
    return moment.order || `→ ${machine.names(moment.entered.filter((id) => machine.isLeaf(id)))}`;
  }

  /** A repeat has the same transitions, but may have other values. */
  private reasonsRow(moment: Moment): Row<Moment> {
    const element = html("div", "terms");
    if (moment.candidates.length === 0) {
      const hint = moment.order ? "by an admin's order" : "no reason was recorded";
      element.append(html("span", "hint", hint));
    }
    const rows = new Map(
      this.machine.taken(moment).map(({ id, label, place }) => {
        const readings = readingRows();
        const file = html("span", "hint place", place.slice(place.lastIndexOf("/") + 1));
        file.title = place;
        element.append(html("code", "", label), readings.element, file);
        return [id, readings];
      }),
    );
    const update = ({ candidates, event }: Moment) => {
      const cause = event ? [{ name: "event", value: event }] : [];
      for (const { transition, readings } of candidates) {
        rows.get(transition)?.update([...cause, ...readings]);
      }
    };
    return { element, update };
  }
}

function sortOf({ order, entered }: Moment): string {
  if (order) return "order";
  return entered.length > 0 ? "change" : "stay";
}
