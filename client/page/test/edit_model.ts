// A model of what edits mean, which knows nothing of YAML. It is a tree of objects that point at
// each other, so a rename or a move cannot change what a transition leads to.
import type { Kind } from "../src/workbench/api/kinds";
import type { Edit } from "../src/workbench/yaml/edit";

export interface ModelTransition {
  targets: ModelState[];
  /** "on hurt, when health < 30" */
  label: string;
  readonly file: string;
}

export interface ModelState {
  name: string;
  parent: ModelState | undefined;
  children: ModelState[];
  transitions: ModelTransition[];
  activity: string;
  readonly file: string;
}

export const pathOf = ({ parent, name }: ModelState): string =>
  parent ? [pathOf(parent), name].filter(Boolean).join("/") : "";

export const statesIn = (state: ModelState): ModelState[] => [
  state,
  ...state.children.flatMap(statesIn),
];

export function modelOf(kind: Kind): ModelState {
  const states: ModelState[] = [];
  for (const { name, parent: id, activity, place } of kind.states) {
    const parent = states[id ?? -1];
    const state = { name, parent, children: [], transitions: [], activity, file: place.file };
    parent?.children.push(state);
    states.push(state);
  }
  for (const { source, targets, label, place } of kind.transitions) {
    const to = targets.flatMap((id) => states[id] ?? []);
    states[source]?.transitions.push({ targets: to, label, file: place.file });
  }
  if (!states[0]) throw new Error("a kind has a machine");
  return states[0];
}

/** A line for each state and transition, in order. The names of states inside labels are left out. */
export function describeModel(root: ModelState): string[] {
  return statesIn(root).flatMap((state) => [
    `${pathOf(state)} does ${state.activity}`,
    ...state.transitions.map(({ targets, label }) => {
      const words = label
        .replace(/\bin\([^)]*\)|done\.state\.[^,]*/g, "STATE")
        .replace(/\s+/g, " ");
      return `${pathOf(state)} -> ${targets.map(pathOf).join(" & ")}: ${words.trim()}`;
    }),
  ]);
}

/** What a state writes itself comes before what it includes. */
function append<T extends { file: string }>(list: T[], item: T, ownFile: string): void {
  const isBefore = list.map(({ file }) => file === item.file || file === ownFile);
  list.splice(isBefore.lastIndexOf(true) + 1, 0, item);
}

const without = <T>(list: T[], item: T) => list.filter((other) => other !== item);

function shifted<T>(list: T[], item: T, step: number): T[] {
  const rest = without(list, item);
  rest.splice(list.indexOf(item) + step, 0, item);
  return rest;
}

/** An edit, and its effect on the model. */
export interface Choice {
  readonly edit: Edit;
  readonly apply: () => void;
}

const names = [
  "Idle",
  "Dead",
  "Wait",
  "Two words",
  "a: b",
  "x, y",
  "true",
  "Żółw 🐢",
  "it's",
  "#1",
  "A.B",
];
const conditions = [
  "elapsed > 1",
  "min(elapsed, 9) > 2",
  "'a: #' == 'b' or time > 3",
  "!(time < 4)",
];

/** `random(n)` gives a whole number below `n`. */
export function randomEdit(root: ModelState, random: (below: number) => number): Choice {
  const pick = <T>(list: readonly T[]) => list[random(Math.max(1, list.length))];
  const states = statesIn(root);
  const [state, other = root, target] = [
    pick(states.slice(1)),
    pick(states),
    pick(states.slice(1)),
  ];
  // An included file cannot name the states of a file that includes it.
  const canName = (file: string) => file === root.file || file === target?.file;
  const name = pick(names) ?? "";
  const when = pick(conditions) ?? "";
  const step = random(2) === 0 ? -1 : 1;

  const choices: [Choice, ...Choice[]] = [
    {
      edit: { type: "add-state", parent: pathOf(other), name },
      apply() {
        const contents = { children: [], transitions: [], activity: "" };
        append(other.children, { name, parent: other, file: other.file, ...contents }, other.file);
      },
    },
  ];
  if (state?.parent && target) {
    const { parent } = state;
    const path = pathOf(state);
    const subject = { type: "state", path } as const;
    const values = { to: JSON.stringify(pathOf(target)), when, after: "2s", reenter: "true" };
    choices.push(
      { edit: { type: "rename-state", path, name }, apply: () => (state.name = name) },
      {
        edit: { type: "move-state", path, parent: pathOf(other) },
        apply() {
          parent.children = without(parent.children, state);
          append(other.children, state, other.file);
          state.parent = other;
        },
      },
      {
        edit: { type: "reorder", subject, step },
        apply: () => (parent.children = shifted(parent.children, state, step)),
      },
      {
        edit: { type: "delete", subject },
        apply() {
          const isLeft = (each: ModelState) => !statesIn(state).includes(each);
          parent.children = without(parent.children, state);
          for (const each of states) {
            each.transitions = each.transitions
              .filter(({ targets }) => targets.length === 0 || targets.some(isLeft))
              .map((transition) => ({ ...transition, targets: transition.targets.filter(isLeft) }));
          }
        },
      },
      {
        edit: {
          type: "set-keys",
          subject,
          values: { do: pick(["wait: 1s", "wait:\n  time: 1s"]) ?? "" },
        },
        apply: () => (state.activity = "wait"),
      },
    );
    if (canName(other.file))
      choices.push({
        edit: { type: "add-transition", source: pathOf(other), values },
        apply() {
          const added = { targets: [target], label: `after 2s, when ${when}`, file: other.file };
          append(other.transitions, added, other.file);
        },
      });
  }

  const source = pick(states.filter(({ transitions }) => transitions.length > 0));
  const transition = pick(source?.transitions ?? []);
  if (source && transition) {
    const id = `${pathOf(source)}#${source.transitions.indexOf(transition)}`;
    const subject = { type: "transition", id } as const;
    const remove = () => (source.transitions = without(source.transitions, transition));
    const timers = { after: "", every: "", for: "", check_every: "", cooldown: "3s", priority: "" };
    choices.push(
      { edit: { type: "delete", subject }, apply: remove },
      {
        edit: { type: "reorder", subject, step },
        apply: () => (source.transitions = shifted(source.transitions, transition, step)),
      },
      {
        edit: { type: "set-keys", subject, values: { ...timers, when, force: "" } },
        apply() {
          const event = /^on [^,]*/.exec(transition.label)?.[0];
          transition.label = [event, `when ${when}`, "cooldown 3s"].filter(Boolean).join(", ");
        },
      },
    );
    if (target && canName(transition.file)) {
      choices.push({
        edit: { type: "reconnect-transition", id, ends: { target: pathOf(target) } },
        apply: () => (transition.targets = [target]),
      });
    }
    if (other !== source) {
      choices.push({
        edit: { type: "reconnect-transition", id, ends: { source: pathOf(other) } },
        apply() {
          remove();
          append(other.transitions, transition, other.file);
        },
      });
    }
  }
  return pick(choices) ?? choices[0];
}
