// Where each state and transition is in a layout, and which is next to which.
import { keyOf } from "../model/graph";
import { centreOf, distance, least, type Point, type Rect } from "./geometry";
import { type Layout, shifted } from "./layout";
import { heights, mostRows, rowsShown } from "./sizes";

/** By `keyOf`. A part that is folded away, or that shares an arrow, has none. */
export type Places = ReadonlyMap<string, Rect>;

export function placesOf({ boxes, arrows }: Layout): Places {
  const places = new Map<string, Rect>();
  for (const { box, heading } of boxes.values()) {
    const isAnyState = box.role === "any" && !box.state.parent;
    if (isAnyState || box.id === keyOf(box.state)) places.set(keyOf(box.state), heading);
    for (const [i, row] of box.rows.slice(0, mostRows).entries()) {
      const y = heading.y + heading.height - (rowsShown(box) - i) * heights.row;
      places.set(keyOf(row), { ...heading, y, height: heights.row });
    }
  }
  for (const { arrow, label } of arrows) {
    const [transition, ...others] = arrow.transitions;
    if (transition && others.length === 0 && label) places.set(keyOf(transition), label);
  }
  return places;
}

/** The key of the nearest place in a direction. */
export function neighbour(places: Places, from: Rect, direction: Point): string | undefined {
  const start = centreOf(from);
  return least(places, ([, rect]) => {
    const { x, y } = centreOf(rect);
    const along = (x - start.x) * direction.x + (y - start.y) * direction.y;
    const across = Math.abs((x - start.x) * direction.y - (y - start.y) * direction.x);
    return along > 1 ? along + 2 * across : Infinity;
  })?.[0];
}

/** Moves a new layout so that the box nearest to a point stays where it was in the old one. */
export function aligned(next: Layout, previous: Layout, point: Point): Layout {
  const anchor = least(previous.boxes.values(), ({ box, heading }) =>
    next.boxes.has(box.id) ? distance(centreOf(heading), point) : Infinity,
  );
  const [from, to] = [anchor ? next.boxes.get(anchor.box.id) : undefined, anchor];
  const [a, b] = from && to ? [from, to] : [next.bounds, previous.bounds];
  return shifted(next, { x: b.x - a.x, y: b.y - a.y });
}
