// What can be done to a state, a transition or the machine: in the toolbar, the menu and by keys.
import type { CanvasEditing } from "../editor/canvas_editing";
import type { Selection } from "../selection";
import type { AimType } from "./aims";
import { foldsFrom } from "./model/folding";
import { type Graph, type GraphState, type GraphTransition } from "./model/graph";
import { isState, type Part, selectionOf } from "./model/graph";
import type { Naming } from "./name_input";
import type { Camera } from "./use_camera";

export interface Command {
  readonly name: string;
  /** As `KeyboardEvent.key` has it. */
  readonly key?: string;
  /** It is in the toolbar too, and not only in the menu. */
  readonly isCommon?: boolean;
  readonly isOn?: boolean;
  readonly whyNot?: string;
  run(): unknown;
}

export interface CommandContext {
  readonly graph: Graph;
  readonly camera: Camera;
  readonly breakpoints: ReadonlySet<Part>;
  readonly editing: CanvasEditing | undefined;
  readonly onToggleBreakpoint: (selection: Selection) => void;
  readonly onForce: ((path: string) => void) | undefined;
  readonly aim: (type: AimType) => void;
  readonly askName: (naming: Naming) => void;
}

export function commandsFor(part: Part, context: CommandContext): Command[] {
  const { graph, editing } = context;
  const whyNot = editing?.whyReadOnly(selectionOf(graph, part));
  const edits = editing ? editsOf(part, editing, context) : [];
  return [
    ...(graph.layer === undefined && part !== graph.root ? debugging(part, context) : []),
    ...edits.map((command) => ({ ...command, whyNot })),
    ...(isState(part) ? folding(part, context) : travelling(part, context)),
  ];
}

function debugging(part: Part, context: CommandContext): Command[] {
  const { graph, breakpoints, onForce, onToggleBreakpoint } = context;
  const breakpoint = {
    name: "Breakpoint",
    key: "F9",
    isCommon: true,
    isOn: breakpoints.has(part),
    run: () => onToggleBreakpoint(selectionOf(graph, part)),
  };
  if (!isState(part)) return [breakpoint];
  // Force has no key, so that no slip changes the live game.
  const force = onForce ? [{ name: "Force", isCommon: true, run: () => onForce(part.path) }] : [];
  return part.type.endsWith("history") ? force : [...force, breakpoint];
}

function editsOf(part: Part, editing: CanvasEditing, context: CommandContext): Command[] {
  const { graph, aim, askName } = context;
  const remove = {
    name: "Delete",
    key: "Delete",
    run: () => editing.remove(selectionOf(graph, part)),
  };
  if (!isState(part)) {
    const change = (end: "source" | "target") => ({
      name: `Change ${end}`,
      run: () => aim(end),
    });
    return [change("source"), ...(part.targets.length > 1 ? [] : [change("target")]), remove];
  }
  const addTo = (parent: GraphState) => () =>
    askName({ near: part, name: "", save: (name) => editing.addState(parent.path, name) });
  const connect = { key: "t", run: () => aim("connect") };
  if (!part.parent) {
    return [
      { name: "Add state", key: "n", isCommon: true, run: addTo(part) },
      { name: "Add transition from any state", ...connect },
    ];
  }
  const save = (name: string) => editing.renameState(part.path, name);
  return [
    { name: "Add transition", isCommon: true, ...connect },
    { name: "Add state beside", key: "n", run: addTo(part.parent) },
    { name: "Add state inside", key: "i", run: addTo(part) },
    { name: "Rename", key: "F2", run: () => askName({ near: part, name: part.name, save }) },
    { name: "Move into", key: "m", run: () => aim("move") },
    remove,
  ];
}

function folding(state: GraphState, { camera }: CommandContext): Command[] {
  if (state.parent) {
    const name = camera.folds.has(state.path) ? "Unfold" : "Fold";
    const toggle = { name, key: "Enter", run: () => camera.toggleFold(state) };
    return state.children.length > 0 ? [toggle] : [];
  }
  const all = foldsFrom(state.children);
  if (all.size === 0) return [];
  return [
    { name: "Fold all", run: () => camera.setFolds(all) },
    { name: "Unfold all", run: () => camera.setFolds(new Set()) },
  ];
}

function travelling({ source, targets }: GraphTransition, { camera }: CommandContext): Command[] {
  return [...new Set([...targets, source])]
    .filter(({ parent }) => parent)
    .map((state, i) => ({
      name: `Go to ${state.name}`,
      key: i === 0 ? "Enter" : undefined,
      run: () => camera.centreOn(state),
    }));
}
