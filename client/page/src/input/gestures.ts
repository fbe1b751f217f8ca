// Fingers on the view: one turns the camera, or points in a game that aims. Two turn and zoom.
import { Vector2 } from "three";
import { dropFocus } from "../dom";
import type { GameCamera } from "../scene/stage";
import { dragCamera, panCamera, type PointerMode } from "./camera_drag";
import { positionOf } from "./finger";

/** Pixels that a finger may wander and still tap. */
const tapSlack = 10;
/** A finger that points waits this long for a second one, so that a pinch presses nothing. */
const pinchMilliseconds = 100;

/** Points are in normalised device coordinates. */
export interface GestureListener {
  /** Where a finger points, or nothing once it has stopped. Called only in a game that aims. */
  onPoint(point: Vector2 | undefined): void;
  onTap(point: Vector2): void;
}

export function watchGestures(
  view: HTMLElement,
  camera: () => GameCamera,
  { aims, isFree }: PointerMode,
  listener: GestureListener,
): void {
  const fingers = new Map<number, Vector2>();
  let gesture: "undecided" | "point" | "camera" = "camera";
  let timer: number | undefined;
  let dragged = 0;

  const pointOf = ({ x, y }: Vector2) => {
    const { left, top, width, height } = view.getBoundingClientRect();
    return new Vector2((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height);
  };
  const point = () => {
    gesture = "point";
    for (const position of fingers.values()) listener.onPoint(pointOf(position));
  };
  const stopPointing = () => {
    clearTimeout(timer);
    if (gesture === "point") listener.onPoint(undefined);
    gesture = "camera";
  };

  view.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "touch") return;
    dropFocus();
    stopPointing();
    fingers.set(event.pointerId, positionOf(event));
    dragged = fingers.size === 1 ? 0 : Infinity;
    if (fingers.size > 1 || !aims()) return;
    gesture = "undecided";
    timer = window.setTimeout(point, pinchMilliseconds);
  });
  view.addEventListener("pointermove", (event) => {
    const [from, to] = [fingers.get(event.pointerId), positionOf(event)];
    if (!from) return;
    fingers.set(event.pointerId, to);
    dragged += from.distanceTo(to);
    if (gesture === "point") point();
    if (gesture !== "camera") return;
    const step = to.clone().sub(from).divideScalar(fingers.size);
    const pans = isFree() && (!camera().turns || fingers.size > 1) && dragged > tapSlack;
    if (pans) panCamera(camera(), step, view);
    else dragCamera(camera(), step);
    const other = [...fingers.values()].find((each) => each !== to);
    if (other)
      camera().zoom(Math.max(from.distanceTo(other), 1) / Math.max(to.distanceTo(other), 1));
  });
  view.addEventListener("pointerup", (event) => {
    if (!fingers.has(event.pointerId)) return;
    if (gesture === "undecided") point();
    stopPointing();
    fingers.delete(event.pointerId);
    if (dragged <= tapSlack) listener.onTap(pointOf(positionOf(event)));
  });
  view.addEventListener("pointercancel", ({ pointerId }) => {
    if (fingers.delete(pointerId)) stopPointing();
  });
}
