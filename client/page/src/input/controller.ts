// Sets the client's controls from the keyboard, mouse clicks, a gamepad and a touch screen.
import type { Client } from "@statecast/client";
import type { Vector2 } from "three";
import type { GameCamera } from "../scene/stage";
import { type Aim, yawOf } from "./aim";
import { type Binding, cameraKeys, type Click, keyAliases, rightStick, triggers } from "./bindings";
import { dragCamera } from "./camera_drag";
import { TouchControls } from "./touch_controls";

const deadZone = 0.15;
/** Radians per second. */
const cameraSpeed = 2.2;
/** How long an aim outlasts the finger that gave it, so that a blow lands where it was aimed. */
const aimMilliseconds = 1000;

/** Whether the key is for something else on the page, or for the browser. */
function isTaken({ target, code, ctrlKey, altKey, metaKey }: KeyboardEvent): boolean {
  const users = `#workbench *, dialog, dialog *, input, select, textarea${code === "Space" ? ", button, summary" : ""}`;
  return ctrlKey || altKey || metaKey || (target instanceof Element && target.matches(users));
}

const pastDeadZone = ([x, y]: [number, number]): [number, number] =>
  Math.hypot(x, y) < deadZone ? [0, 0] : [x, y];

/** Right and forward. */
function padStick(pad: Gamepad | undefined, axis: number | undefined): [number, number] {
  const [x = 0, y = 0] = axis === undefined ? [] : (pad?.axes.slice(axis) ?? []);
  return pastDeadZone([x, -y]);
}

/** One of the left stick's two axes: right, or up. */
function padAxis(pad: Gamepad | undefined, axis: number | undefined): number {
  const push = axis === undefined ? 0 : (padStick(pad, 0)[axis] ?? 0);
  return Math.abs(push) < deadZone ? 0 : push;
}

export class Controller {
  private readonly down = new Set<string>();
  private readonly clicks = new Set<Click>();
  private pad: Gamepad | undefined;
  private bindings: readonly Binding[] = [];
  private readonly touch = new TouchControls({
    onChange: () => this.apply(),
    onDrag: (step) => dragCamera(this.camera(), step),
  });
  /** The finger that is pointing at the view, and the click that it acts as. */
  private finger: { readonly click: Click | undefined } | undefined;
  private lastAimed = -Infinity;

  constructor(
    private client: Client,
    private readonly camera: () => GameCamera,
    private readonly aim: Aim,
  ) {
    // Key events apply at once, so that a tap between two slow frames is not lost.
    addEventListener("keydown", (event) => {
      const bound = [...this.bindings.flatMap(({ keys }) => keys), ...cameraKeys];
      if (isTaken(event) || !bound.includes(keyAliases[event.code] ?? event.code)) return;
      event.preventDefault();
      this.down.add(event.code);
      this.apply();
    });
    addEventListener("keyup", ({ code }) => {
      this.down.delete(code);
      this.apply();
    });
    addEventListener("blur", () => this.release());
  }

  /** Nothing stays held for the client that it leaves. */
  switchTo(client: Client): void {
    this.release();
    this.client = this.aim.client = client;
  }

  /** Keys that are held stay held. */
  rebind(bindings: readonly Binding[]): void {
    this.bindings = bindings;
    this.touch.show(bindings);
  }

  poll(seconds: number): void {
    // Browsers may offer gamepads only to pages from localhost or over HTTPS.
    const pads = "getGamepads" in navigator ? navigator.getGamepads() : [];
    this.pad = pads.find((pad) => pad?.mapping === "standard") ?? undefined;
    document.body.classList.toggle("gamepad", this.pad !== undefined);

    const gameHasIt = this.bindings.some(
      ({ type, pad }) => type !== "button" && pad === rightStick,
    );
    const [right, up] = padStick(this.pad, gameHasIt ? undefined : rightStick);
    const turn = right + this.between(cameraKeys[0], cameraKeys[1]);
    this.camera().turn(turn * cameraSpeed * seconds, -up * cameraSpeed * seconds);
    this.apply();
  }

  /** Holds the button bound to the click, if any, after aiming at the pointer's position. */
  hold(click: Click, down: boolean): void {
    if (down) this.aim.update();
    this.clicks[down ? "add" : "delete"](click);
    this.apply();
  }

  /** A finger is the left click on a target and the right one elsewhere, if the game has both. */
  pointFinger(point: Vector2 | undefined): void {
    if (point) {
      this.aim.pointAt(point);
      this.aim.update();
      const clicks: Click[] = this.aim.isOnTarget ? ["left", "right"] : ["right", "left"];
      this.finger ??= {
        click: clicks.find((each) => this.bindings.some(({ click }) => click === each)),
      };
    } else {
      this.aim.withdraw();
      this.finger = undefined;
    }
    this.lastAimed = performance.now();
    this.apply();
  }

  private release(): void {
    this.down.clear();
    this.clicks.clear();
    this.pad = undefined;
    this.apply();
  }

  private apply(): void {
    for (const { name, type, keys, pad, click } of this.bindings) {
      const padButton = (offset = 0) =>
        pad === undefined ? 0 : (this.pad?.buttons[pad + offset]?.value ?? 0);
      if (type === "button") {
        const isClicked =
          click !== undefined && (this.clicks.has(click) || this.finger?.click === click);
        this.client.setButton(
          name,
          this.isDown(keys[0]) || isClicked || padButton() > 0.5 || this.touch.isHeld(name),
        );
      } else if (type === "axis") {
        const [slider] = pastDeadZone(this.touch.pushOf(name));
        const onPad = pad === triggers ? padButton(1) - padButton() : padAxis(this.pad, pad);
        this.client.setAxis(name, this.between(keys[0], keys[1]) + onPad + slider);
      } else if (type === "angle") {
        if (this.face(this.stickOf(name, pad))) this.lastAimed = performance.now();
      } else if (type === "stick") {
        const [x, y] = this.stickOf(name, pad);
        const [right, forward] = [
          x + this.between(keys[1], keys[3]),
          y + this.between(keys[2], keys[0]),
        ];
        const length = Math.max(Math.hypot(right, forward), 1);
        this.client.setStick(name, ...this.camera().toWorld(right / length, forward / length));
      }
    }
    this.faceTheWalk();
  }

  /** Right and forward, from the touch screen or else from the gamepad. */
  private stickOf(name: string, axis: number | undefined): [number, number] {
    return this.touch.isHeld(name)
      ? pastDeadZone(this.touch.pushOf(name))
      : padStick(this.pad, axis);
  }

  /** Two thumbs cannot move, aim and press at once, so a player who is not aiming faces forward. */
  private faceTheWalk(): void {
    if (this.finger || performance.now() - this.lastAimed < aimMilliseconds) return;
    const stick = this.bindings.find(({ type }) => type === "stick");
    if (stick) this.face(pastDeadZone(this.touch.pushOf(stick.name)));
  }

  /** Returns false, and does nothing, for a stick at rest. */
  private face([right, forward]: [number, number]): boolean {
    const isPushed = right !== 0 || forward !== 0;
    if (isPushed) this.aim.face(yawOf(...this.camera().toWorld(right, forward)));
    return isPushed;
  }

  private isDown(key: string | undefined): boolean {
    return [...this.down].some((code) => (keyAliases[code] ?? code) === key);
  }

  private between(less: string | undefined, more: string | undefined): number {
    return Number(this.isDown(more)) - Number(this.isDown(less));
  }
}
