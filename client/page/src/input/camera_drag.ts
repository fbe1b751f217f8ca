// How far a drag of the mouse or of a finger turns the camera.
import type { Vector2 } from "three";
import type { GameCamera } from "../scene/stage";

const radiansPerPixel = 0.005;

export function dragCamera(camera: GameCamera, { x, y }: Vector2): void {
  camera.turn(x * radiansPerPixel, y * radiansPerPixel);
}
