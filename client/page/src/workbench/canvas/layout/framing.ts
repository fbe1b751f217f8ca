// Chooses what part of a layout the view shows.
import { commonAncestor, type GraphState, lineage } from "../model/graph";
import { centreOf, encloses, grown, least, type Point, type Rect, type Size } from "./geometry";
import { union } from "./geometry";

/** Pixels that are kept clear at the view's edges, where the toolbar is. */
const margin = 44;

function roomIn({ width, height }: Size): number {
  return Math.min(margin, width / 8, height / 8);
}

export function isInView(view: Rect, rect: Rect): boolean {
  return encloses(grown(view, -roomIn(view) / 2), rect);
}

/** As near to the rectangle's centre as it can be without showing much beyond the bounds. */
export function centreFor(view: Size, bounds: Rect, rect: Rect): Point {
  const around = grown(bounds, roomIn(view));
  const [wanted, middle] = [centreOf(rect), centreOf(around)];
  const along = (axis: "x" | "y", size: "width" | "height") => {
    const slack = Math.max(0, around[size] - view[size]) / 2;
    return Math.min(Math.max(wanted[axis], middle[axis] - slack), middle[axis] + slack);
  };
  return { x: along("x", "width"), y: along("y", "height") };
}

/** The first rectangle, and as many of the others as fit in the view with it. */
export function gathered(view: Size, first: Rect, others: readonly Rect[]): Rect {
  return others.reduce((sofar, other) => {
    const { width, height } = grown(union(sofar, other), roomIn(view));
    return width <= view.width && height <= view.height ? union(sofar, other) : sofar;
  }, first);
}

/** The leaf in the same region as the one that was followed, so the view does not swing about. */
export function leafToFollow(leaves: readonly GraphState[], last: GraphState | undefined) {
  return least(leaves, (leaf) => (last ? -lineage(commonAncestor(leaf, last)).length : 0));
}
