// The sticks, sliders and buttons that a touch screen gets for a game's controls.
import { Vector2 } from "three";
import { byId, element } from "../dom";
import { titleOf } from "../hud/values";
import { type Binding, isAimed, rightStick } from "./bindings";
import { watchFinger } from "./finger";

/** How far a knob travels each way, as a part of its track's width. */
const travel = 0.36;

export interface TouchListener {
  onChange(): void;
  /** A finger that holds a button has moved by so many pixels. */
  onDrag(step: Vector2): void;
}

export class TouchControls {
  /** Of each control that a finger is on: how far right and up it is pushed, at most 1 in all. */
  private readonly pushes = new Map<string, Vector2>();
  private description = "";

  constructor(private readonly listener: TouchListener) {}

  /** If the bindings are unchanged, fingers stay on their controls. */
  show(bindings: readonly Binding[]): void {
    const description = JSON.stringify(bindings);
    if (description === this.description) return;
    this.description = description;
    this.pushes.clear();
    const sticks = bindings.filter(({ type }) => type === "stick");
    const first = sticks.filter(({ pad }) => pad === 0);
    const others = sticks.filter(({ pad }) => pad !== 0);
    const angle = bindings.filter(({ type, pad }) => type === "angle" && pad === rightStick);
    const axes = bindings.filter(({ type }) => type === "axis");
    // The right click's button goes to a place, so it is pressed by touching that place.
    const buttons = bindings.filter(({ type, click }) => type === "button" && click !== "right");
    const turnsCamera = !bindings.some(isAimed);
    byId("left-thumb").replaceChildren(...[...axes, ...first].map((each) => this.stick(each)));
    byId("right-thumb").replaceChildren(
      ...[...others, ...angle].map((each) => this.stick(each)),
      ...buttons.map((each) => this.button(each, turnsCamera)),
    );
  }

  isHeld(name: string): boolean {
    return this.pushes.has(name);
  }

  /** Right and up. */
  pushOf(name: string): [number, number] {
    return this.pushes.get(name)?.toArray() ?? [0, 0];
  }

  /** For an axis, it moves only sideways. */
  private stick({ name, type }: Binding): HTMLElement {
    const knob = element("span", "knob", titleOf(name));
    const track = element("div", type === "axis" ? "slider" : "stick", knob);
    Object.assign(track, { role: "group", ariaLabel: name });
    watchFinger(track, {
      onTouch: ({ x, y }) => {
        const { left, top, width, height } = track.getBoundingClientRect();
        const reach = travel * width;
        const push = new Vector2(x - left - width / 2, type === "axis" ? 0 : top + height / 2 - y)
          .divideScalar(reach)
          .clampLength(0, 1);
        knob.style.translate = `${push.x * reach}px ${-push.y * reach}px`;
        this.set(name, push);
      },
      onLift: () => {
        knob.style.translate = "";
        this.set(name, undefined);
      },
    });
    return track;
  }

  private button({ name }: Binding, turnsCamera: boolean): HTMLElement {
    const button = element("div", "touch-button", element("span", "", titleOf(name)));
    button.role = "button";
    watchFinger(button, {
      onTouch: (_, step) => {
        if (turnsCamera) this.listener.onDrag(step);
        this.set(name, new Vector2());
      },
      onLift: () => this.set(name, undefined),
    });
    return button;
  }

  private set(name: string, push: Vector2 | undefined): void {
    if (push) this.pushes.set(name, push);
    else this.pushes.delete(name);
    this.listener.onChange();
  }
}
