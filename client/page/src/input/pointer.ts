// The mouse or a pen on the view: its buttons, a drag that turns the camera, and the wheel.
import { Vector2 } from "three";
import type { GameCamera } from "../scene/stage";
import { dragCamera, panCamera, type PointerMode } from "./camera_drag";
import type { Click } from "./bindings";

/** Pixels that a press may wander and still be a click. */
const clickSlack = 5;
/** Of `PointerEvent.buttons`. */
const [leftBit, rightBit, middleBit] = [1, 2, 4];

/** Points are in normalised device coordinates. */
export interface PointerListener {
  /** Called only in a game that aims, as is `onButton`. */
  onMove(point: Vector2): void;
  onButton(click: Click, down: boolean): void;
  /** The left button went down and up in one place. */
  onClick(point: Vector2): void;
}

/**
 * A game that `aims` has the left and right buttons, so only the middle one drags the camera. A free
 * camera is panned by the other buttons, or with Shift.
 */
export function watchPointer(
  view: HTMLElement,
  camera: () => GameCamera,
  { aims, isFree }: PointerMode,
  listener: PointerListener,
): void {
  const pointOf = ({ offsetX, offsetY }: PointerEvent) =>
    new Vector2((2 * offsetX) / view.clientWidth - 1, 1 - (2 * offsetY) / view.clientHeight);
  let held = 0;
  let dragged = 0;
  const hold = (buttons: number) => {
    const changed = aims() ? held ^ buttons : 0;
    held = buttons;
    if (changed & leftBit) listener.onButton("left", (held & leftBit) !== 0);
    if (changed & rightBit) listener.onButton("right", (held & rightBit) !== 0);
  };
  const listen = (
    type: "pointerdown" | "pointermove" | "pointerup" | "lostpointercapture",
    handle: (event: PointerEvent) => void,
  ) =>
    view.addEventListener(type, (event) => {
      if (event.pointerType !== "touch") handle(event);
    });
  listen("pointerdown", (event) => {
    view.setPointerCapture(event.pointerId);
    dragged = 0;
    if (aims()) listener.onMove(pointOf(event));
    hold(event.buttons);
  });
  listen("pointermove", (event) => {
    const { pointerId, movementX, movementY, buttons } = event;
    if (aims()) listener.onMove(pointOf(event));
    if (!view.hasPointerCapture(pointerId)) return;
    // While one button is down, the browser reports other buttons as move events.
    hold(buttons);
    dragged += Math.hypot(movementX, movementY);
    const step = new Vector2(movementX, movementY);
    const pans = isFree() && (!camera().turns || held !== leftBit || event.shiftKey);
    // A click that slips must not stop the camera following.
    if (pans && dragged > clickSlack) panCamera(camera(), step, view);
    else if (!pans && (!aims() || held & middleBit)) dragCamera(camera(), step);
  });
  listen("pointerup", (event) => {
    if (held === leftBit && dragged <= clickSlack) listener.onClick(pointOf(event));
    hold(0);
  });
  listen("lostpointercapture", () => hold(0));
  view.addEventListener("mousedown", (event) => {
    // Some browsers would start to scroll.
    if (event.buttons & middleBit) event.preventDefault();
  });
  view.addEventListener("contextmenu", (event) => event.preventDefault());
  view.addEventListener("wheel", ({ deltaY }) => camera().zoom(1.12 ** Math.sign(deltaY)), {
    passive: true,
  });
}
