// Works out from an entity's history what led to a change, and when it was in which state.
import type { HistoryEntry, PastCandidate } from "../api/history";
import type { Kind, Transition } from "../api/kinds";

export const takenIn = ({ candidates }: HistoryEntry) => candidates.filter(({ taken }) => taken);

/** For an entity that has gone, it is whatever else happened on that tick, which tells why. */
export function lastChange(entries: readonly HistoryEntry[]): HistoryEntry | undefined {
  const [last, before] = [entries.at(-1), entries.at(-2)];
  if (last?.cause === "removal") return before?.tick === last.tick ? before : last;
  return entries.filter(({ entered }) => entered.length > 0).at(-1);
}

/** "Chase -> Attack, when near" has the title "Chase → Attack" and the label "when near". */
export function partsOf({ text }: Pick<PastCandidate, "text">): { title: string; label: string } {
  const [title = "", ...label] = text.split(", ");
  return { title: title.replace(" -> ", " → "), label: label.join(", ") };
}

/** The ids of the last change's transitions, except any that a reload has given to another. */
export function lastTaken(
  entries: readonly HistoryEntry[],
  { transitions }: { transitions: readonly Pick<Transition, "id" | "label">[] },
): string[] {
  const change = lastChange(entries);
  const isStill = ({ transition, text }: PastCandidate) =>
    transitions.some(({ id, label }) => id === transition && text.endsWith(label));
  return (change ? takenIn(change) : []).filter(isStill).map(({ transition }) => transition);
}

export interface Cause {
  readonly change: HistoryEntry["changes"][number];
  readonly entry: HistoryEntry;
}

/** For each variable that the entry's conditions read, the last entry before it that changed that. */
export function causesOf(entries: readonly HistoryEntry[], effect: HistoryEntry): Cause[] {
  const changes = entries
    .slice(0, entries.indexOf(effect))
    .flatMap((entry) => entry.changes.map((change) => ({ change, entry })))
    .reverse();
  const read = new Set(takenIn(effect).flatMap(({ readings }) => readings.map(({ name }) => name)));
  const causes = [...read].flatMap(
    (name) =>
      changes.find(({ change }) => name === change.name || name.startsWith(`${change.name}.`)) ??
      [],
  );
  return [...new Set(causes)];
}

/** In ticks. */
export interface Span {
  readonly path: string;
  readonly from: number;
  /** Absent while it lasts. */
  until?: number;
}

/** Whether two leaves are in different regions of a parallel state, and so are active together. */
function coexist({ states }: Pick<Kind, "states">, a: string, b: string): boolean {
  const [first, second] = [a.split("/"), b.split("/")];
  const depth = first.findIndex((name, i) => name !== second[i]);
  const ancestor = first.slice(0, depth).join("/");
  return depth >= 0 && states.some(({ path, type }) => path === ancestor && type === "parallel");
}

/** The stays in leaf states that the entries record. */
export function spansOf(
  kind: Pick<Kind, "states">,
  entries: readonly Pick<HistoryEntry, "tick" | "entered" | "cause">[],
): Span[] {
  const spans: Span[] = [];
  for (const { tick, entered, cause } of entries) {
    const isEnded = ({ path }: Span) =>
      cause === "removal" || entered.some((leaf) => !coexist(kind, leaf, path));
    for (const span of spans) if (span.until === undefined && isEnded(span)) span.until = tick;
    spans.push(...entered.map((path) => ({ path, from: tick })));
  }
  return spans;
}
