// Sets the client's controls from the keyboard, mouse clicks and a gamepad.
import type { Client } from "@statecast/client";
import type { FollowCamera } from "../scene/camera";
import { type Aim, yawOf } from "./aim";
import { type Binding, cameraKeys, type Click, rightStick, keyAliases } from "./bindings";

const deadZone = 0.15;
/** Radians per second. */
const cameraSpeed = 2.2;

/** Whether the key is for something else on the page, or for the browser. */
function isTaken({ target, code, ctrlKey, altKey, metaKey }: KeyboardEvent): boolean {
  const users = `dialog, dialog *, input, select, textarea${code === "Space" ? ", button, summary" : ""}`;
  return ctrlKey || altKey || metaKey || (target instanceof Element && target.matches(users));
}

/** Right and forward. */
function padStick(pad: Gamepad | undefined, axis: number | undefined): [number, number] {
  const [x = 0, y = 0] = axis === undefined ? [] : (pad?.axes.slice(axis) ?? []);
  return Math.hypot(x, y) < deadZone ? [0, 0] : [x, -y];
}

export class Controller {
  private readonly down = new Set<string>();
  private readonly clicks = new Set<Click | undefined>();
  private pad: Gamepad | undefined;
  private bindings: readonly Binding[] = [];

  constructor(
    private readonly client: Client,
    private readonly camera: FollowCamera,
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
    addEventListener("blur", () => {
      this.down.clear();
      this.clicks.clear();
      this.pad = undefined;
      this.apply();
    });
  }

  /** Keys that are held stay held. */
  rebind(bindings: readonly Binding[]): void {
    this.bindings = bindings;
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
    this.camera.turn(turn * cameraSpeed * seconds, -up * cameraSpeed * seconds);
    this.apply();
  }

  /** Holds the button bound to the click, if any, after aiming at the pointer's position. */
  hold(click: Click, down: boolean): void {
    if (down) this.aim.update();
    this.clicks[down ? "add" : "delete"](click);
    this.apply();
  }

  private apply(): void {
    for (const { name, type, keys, pad, click } of this.bindings) {
      const padButton = (offset = 0) =>
        pad === undefined ? 0 : (this.pad?.buttons[pad + offset]?.value ?? 0);
      if (type === "button") {
        this.client.setButton(
          name,
          this.isDown(keys[0]) || this.clicks.has(click) || padButton() > 0.5,
        );
      } else if (type === "axis") {
        this.client.setAxis(name, this.between(keys[0], keys[1]) + padButton(1) - padButton());
      } else if (type === "angle") {
        const [x, z] = this.camera.toWorld(...padStick(this.pad, pad));
        if (x !== 0 || z !== 0) this.aim.face(yawOf(x, z));
      } else if (type === "stick") {
        const [x, y] = padStick(this.pad, pad);
        const [right, forward] = [
          x + this.between(keys[1], keys[3]),
          y + this.between(keys[2], keys[0]),
        ];
        const length = Math.max(Math.hypot(right, forward), 1);
        this.client.setStick(name, ...this.camera.toWorld(right / length, forward / length));
      }
    }
  }

  private isDown(key: string | undefined): boolean {
    return [...this.down].some((code) => (keyAliases[code] ?? code) === key);
  }

  private between(less: string | undefined, more: string | undefined): number {
    return Number(this.isDown(more)) - Number(this.isDown(less));
  }
}
