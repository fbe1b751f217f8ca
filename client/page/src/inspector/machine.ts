// Queries a kind's statechart, and describes its parts in words.
import type { Kind, HistoryEntry, State, StateId, Transition } from "./api";

export class Machine {
  private readonly transitions: ReadonlyMap<string, Transition>;
  private readonly childLists: StateId[][];

  constructor(readonly kind: Kind) {
    this.transitions = new Map(kind.transitions.map((each) => [each.id, each]));
    this.childLists = kind.states.map(() => []);
    for (const [id, { parent }] of kind.states.entries()) {
      if (parent !== null) this.childLists[parent]?.push(id);
    }
  }

  state(id: StateId): State {
    const state = this.kind.states[id];
    if (!state) throw new Error(`${this.kind.name} has no state ${id}`);
    return state;
  }

  transition(id: string): Transition {
    const transition = this.transitions.get(id);
    if (!transition) throw new Error(`${this.kind.name} has no transition ${id}`);
    return transition;
  }

  children(id: StateId): readonly StateId[] {
    return this.childLists[id] ?? [];
  }

  isLeaf(id: StateId): boolean {
    return this.children(id).length === 0;
  }

  /** From the machine itself down to the state. */
  lineage(id: StateId): StateId[] {
    const { parent } = this.state(id);
    return parent === null ? [id] : [...this.lineage(parent), id];
  }

  /** Whether entering `entered` ends `state`, if that is active. */
  ends(entered: StateId, state: StateId): boolean {
    const { parent } = this.state(entered);
    if (parent === null || this.state(parent).type === "parallel") {
      return this.lineage(state).includes(entered);
    }
    return state !== parent && this.lineage(state).includes(parent);
  }

  /** "Patrol → Chase", or "Idle → Slam or Sweep" for one that draws its target. */
  describe({ source, targets, draws }: Transition): string {
    const from = source === 0 ? "any state" : this.state(source).name;
    if (targets.length === 0) return `${from} stays`;
    return `${from} → ${this.names(targets, draws ? " or " : ", ")}`;
  }

  /** A history entry's transitions, without the random targets that were not chosen. */
  taken({ candidates, entered }: Pick<HistoryEntry, "candidates" | "entered">): Transition[] {
    return candidates
      .filter(({ taken }) => taken)
      .map(({ transition }) => this.transition(transition))
      .map((each) => (each.draws ? { ...each, targets: this.drawn(each, entered) } : each));
  }

  private drawn({ targets }: Transition, entered: readonly StateId[]): readonly StateId[] {
    const direct = targets.filter((id) => entered.includes(id));
    // A history is not entered itself: something below its parent is.
    const resumed = targets.filter((id) => {
      const { type, parent } = this.state(id);
      const isBelow = (state: StateId) => this.lineage(state).includes(parent ?? 0);
      return type.endsWith("history") && entered.some(isBelow);
    });
    return [direct, resumed].find((found) => found.length > 0) ?? targets;
  }

  names(states: readonly StateId[], separator = ", "): string {
    return states.map((id) => this.state(id).name).join(separator);
  }
}

export function lastChange(history: readonly HistoryEntry[]): HistoryEntry | undefined {
  return history.filter((entry) => entry.entered.length > 0).at(-1);
}
