// Points and rectangles on the canvas, in pixels at a zoom of 1.
import type { Dimensions, Rect, XYPosition } from "@xyflow/react";

export type { Dimensions as Size, Rect, XYPosition as Point };

export function moved<Shape extends XYPosition>(shape: Shape, by: XYPosition): Shape {
  return { ...shape, x: shape.x + by.x, y: shape.y + by.y };
}

export function centreOf({ x, y, width, height }: Rect): XYPosition {
  return { x: x + width / 2, y: y + height / 2 };
}

export function distance(a: XYPosition, b: XYPosition): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function grown({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function union(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const width = Math.max(a.x + a.width, b.x + b.width) - x;
  return { x, y, width, height: Math.max(a.y + a.height, b.y + b.height) - y };
}

export function encloses(outer: Rect, inner: Rect): boolean {
  return (
    outer.x <= inner.x &&
    outer.y <= inner.y &&
    inner.x + inner.width <= outer.x + outer.width &&
    inner.y + inner.height <= outer.y + outer.height
  );
}

/** The item with the lowest finite score. */
export function least<Item>(items: Iterable<Item>, score: (item: Item) => number) {
  let best: { item?: Item; score: number } = { score: Infinity };
  for (const item of items) {
    const next = { item, score: score(item) };
    if (next.score < best.score) best = next;
  }
  return best.item;
}

/** An SVG path through the points, with rounded corners. */
export function pathThrough(points: readonly XYPosition[], radius = 8): string {
  const steps = points.map((point, i) => {
    const [before, after] = [points[i - 1], points[i + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${point.x} ${point.y}`;
    const reach = Math.min(radius, distance(before, point) / 2, distance(point, after) / 2);
    const towards = (other: XYPosition) => {
      const share = reach / (distance(point, other) || 1);
      return `${point.x + (other.x - point.x) * share} ${point.y + (other.y - point.y) * share}`;
    };
    return `L${towards(before)}Q${point.x} ${point.y} ${towards(after)}`;
  });
  return steps.join("");
}
