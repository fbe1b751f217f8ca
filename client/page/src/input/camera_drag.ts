// How far a drag of the mouse or of a finger turns or pans the camera.
import type { Vector2 } from "three";
import type { GameCamera } from "../scene/stage";

const radiansPerPixel = 0.005;

export interface PointerMode {
  /** Whether the pointer sets any of the game's controls. */
  readonly aims: () => boolean;
  /** Whether the camera may leave its subject. */
  readonly isFree: () => boolean;
}

/** The level moves with the pointer. */
export function panCamera(camera: GameCamera, { x, y }: Vector2, view: HTMLElement): void {
  camera.pan(-x / view.clientHeight, -y / view.clientHeight);
}

export function dragCamera(camera: GameCamera, { x, y }: Vector2): void {
  camera.turn(x * radiansPerPixel, y * radiansPerPixel);
}
