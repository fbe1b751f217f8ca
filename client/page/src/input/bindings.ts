// Gives each of a game's controls its keys, and its place on the mouse and on a gamepad.
import type { ControlInfo, Level } from "@statecast/client";

export type Click = "left" | "right";

/** Keys are KeyboardEvent codes, so they go by place and not by letter. */
export interface Binding extends ControlInfo {
  /**
   * A button has one key; an axis has two, for less and more; a stick has four, for forward, left,
   * back and right. There are none for what is aimed, or once the keyboard has run out.
   */
  readonly keys: readonly string[];
  /**
   * In the standard layout: a button's number, or a stick's first axis. An axis has `triggers`, or
   * an axis of the left stick.
   */
  readonly pad: number | undefined;
  /** The click that also presses a button. */
  readonly click: Click | undefined;
}

/** Whether the pointer sets it. */
export const isAimed = ({ type }: ControlInfo) =>
  type === "angle" || type === "point" || type === "entity";

export const rightStick = 2;
export const triggers = 6;

const letters = (text: string) => Array.from(text, (letter) => `Key${letter}`);

export const cameraKeys = letters("QE");

/** Alternative keys, and the keys that they act as. */
export const keyAliases: Readonly<Record<string, string>> = {
  ArrowUp: "KeyW",
  ArrowLeft: "KeyA",
  ArrowDown: "KeyS",
  ArrowRight: "KeyD",
  ShiftRight: "ShiftLeft",
};

export const padButtonNames = ["A", "B", "X", "Y", "LB", "RB"];

const attack = /attack|fire|shoot|strike/i;
const go = /(^|_)(go|goto|move_to|walk_to)($|_)/i;

/** What players expect of buttons with these names. */
const conventions = [
  { pattern: /jump|leap/i, key: "Space", pad: 0 },
  { pattern: /run|sprint|dash/i, key: "ShiftLeft", pad: 4 },
  { pattern: attack, key: "KeyF", pad: 2 },
  { pattern: /crouch|duck|roll|dodge/i, key: "KeyC", pad: 1 },
  { pattern: /use|interact|reload/i, key: "KeyR", pad: 3 },
];

/** The keys and the gamepad's axes that sticks and axes take, in order. */
const layouts = {
  stickMoves: {
    stick: { keys: ["WASD", "IJKL"], pads: [0, rightStick] },
    axis: { keys: ["ZX", "VB", "NM"], pads: [triggers] },
  },
  axisMoves: {
    stick: { keys: ["IJKL"], pads: [rightStick] },
    axis: { keys: ["AD", "SW", "ZX", "VB", "NM"], pads: [0, 1, triggers] },
  },
};

/** In a side view, an axis moves the player, unless the game lists a stick before it. */
function layoutFor(controls: readonly ControlInfo[], view: Level["view"]) {
  const first = controls.find(({ type }) => type === "stick" || type === "axis");
  return view === "side" && first?.type === "axis" ? layouts.axisMoves : layouts.stickMoves;
}

export function bind(controls: readonly ControlInfo[], view?: Level["view"]): Binding[] {
  const { stick, axis } = layoutFor(controls, view);
  const sticks = controls.filter(({ type }) => type === "stick");
  const buttons = controls.filter(({ type }) => type === "button");
  const customary = new Map<ControlInfo, (typeof conventions)[number]>();
  for (const custom of conventions) {
    const button = buttons.find((each) => custom.pattern.test(each.name) && !customary.has(each));
    if (button) customary.set(button, custom);
  }

  const taken = [...customary.values()];
  const spareKeys = [
    ...Array.from("1234567890", (digit) => `Digit${digit}`),
    ...letters("FRCGTHYUOP"),
  ];
  const keys = {
    stick: stick.keys.map(letters),
    angle: [],
    point: [],
    entity: [],
    axis: axis.keys.map(letters),
    button: spareKeys.filter((key) => !taken.some((each) => each.key === key)).map((key) => [key]),
  };
  const pads = {
    stick: [...stick.pads],
    angle: sticks.length < stick.pads.length ? [rightStick] : [],
    point: [],
    entity: [],
    axis: [...axis.pads],
    button: [...padButtonNames.keys()].filter((pad) => !taken.some((each) => each.pad === pad)),
  };
  const clickable = controls.some(isAimed) ? buttons : [];
  const [left, right] = [attack, go].map((pattern) =>
    clickable.find(({ name }) => pattern.test(name)),
  );
  return controls.map((control) => {
    const { name, type } = control;
    const custom = customary.get(control);
    const click = control === left ? "left" : control === right ? "right" : undefined;
    if (custom) return { name, type, keys: [custom.key], pad: custom.pad, click };
    return { name, type, keys: keys[type].shift() ?? [], pad: pads[type].shift(), click };
  });
}
