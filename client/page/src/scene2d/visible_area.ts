// The part of a layer that is built: the view and a margin, so that scrolling seldom rebuilds it.
import { Box2, Vector2 } from "three";

/** Of the view's shorter side. */
const margin = 0.25;

export class VisibleArea {
  readonly box = new Box2();

  /** Returns whether it had to move, because the view has left it or has shrunk far within it. */
  cover(view: Box2): boolean {
    const { x, y } = view.getSize(new Vector2());
    const isSnug = this.box.getSize(new Vector2()).x < 2 * x + 2;
    if (isSnug && this.box.containsBox(view)) return false;
    this.box.copy(view).expandByScalar(margin * Math.min(x, y));
    this.box.min.floor();
    this.box.max.ceil();
    return true;
  }
}
