// Follows one finger on an element, whatever other fingers do elsewhere.
import { Vector2 } from "three";
import { dropFocus } from "../dom";

/** Positions are in CSS pixels of the window. */
export interface FingerListener {
  /** The finger has come down or moved. `step` is how far, since the last call. */
  onTouch(position: Vector2, step: Vector2): void;
  onLift(): void;
}

export const positionOf = ({ clientX, clientY }: PointerEvent) => new Vector2(clientX, clientY);

/** The element keeps the finger even if that slides off it, and has the class `held` meanwhile. */
export function watchFinger(target: HTMLElement, listener: FingerListener): void {
  let finger: { readonly id: number; position: Vector2 } | undefined;
  target.addEventListener("pointerdown", (event) => {
    if (finger) return;
    finger = { id: event.pointerId, position: positionOf(event) };
    target.setPointerCapture(event.pointerId);
    target.classList.add("held");
    dropFocus();
    listener.onTouch(finger.position, new Vector2());
  });
  target.addEventListener("pointermove", (event) => {
    if (event.pointerId !== finger?.id) return;
    const step = positionOf(event).sub(finger.position);
    finger.position = positionOf(event);
    listener.onTouch(finger.position, step);
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    target.addEventListener(type, ({ pointerId }) => {
      if (pointerId !== finger?.id) return;
      finger = undefined;
      target.classList.remove("held");
      listener.onLift();
    });
  }
  // A long press would open a menu.
  target.addEventListener("contextmenu", (event) => event.preventDefault());
}
