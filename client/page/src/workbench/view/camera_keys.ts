// The keys that pan and zoom a free camera. The page's own keys turn it.
import type { GameCamera } from "../../scene/stage";
import { isForTheView } from "../keys";

/** Heights of the view in a second, and the factor by which it zooms in a second. */
const [panSpeed, zoomSpeed] = [0.8, 3];

export class CameraKeys {
  private readonly down = new Set<string>();

  constructor() {
    addEventListener("keydown", (event) => {
      if (isForTheView(event)) this.down.add(event.code);
    });
    addEventListener("keyup", ({ code }) => this.down.delete(code));
    addEventListener("blur", () => this.down.clear());
  }

  move(camera: GameCamera, seconds: number): void {
    const between = (less: string, more: string) =>
      seconds * (Number(this.down.has(more)) - Number(this.down.has(less)));
    const [right, down] = [between("KeyA", "KeyD"), between("KeyW", "KeyS")];
    if (right !== 0 || down !== 0) camera.pan(right * panSpeed, down * panSpeed);
    camera.zoom(zoomSpeed ** between("Equal", "Minus"));
  }
}
