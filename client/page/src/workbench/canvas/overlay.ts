// Places a menu or a field over the canvas.
import type { Point } from "./layout/geometry";

/** Puts an element's corner at a point on screen, or as near as keeps it inside its parent. */
export function keepInside(element: HTMLElement | null, at: Point): void {
  const room = element?.offsetParent?.getBoundingClientRect();
  if (!element || !room) return;
  const within = (offset: number, most: number) => `${Math.max(4, Math.min(offset, most - 4))}px`;
  element.style.left = within(at.x - room.x, room.width - element.offsetWidth);
  element.style.top = within(at.y - room.y, room.height - element.offsetHeight);
}
