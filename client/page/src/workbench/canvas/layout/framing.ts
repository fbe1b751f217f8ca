// Chooses what part of a layout the view shows.
import type { Viewport } from "@xyflow/react";
import { commonAncestor, type GraphState, lineage } from "../model/graph";
import {
  centreOf,
  encloses,
  grown,
  least,
  type Point,
  type Rect,
  type Size,
  union,
} from "./geometry";

/** Pixels at the view's edges that the toolbar and the overview may cover, or that look cramped. */
const margins = { top: 44, side: 12, bottom: 12, overview: 124 };

/** Whether so much of the layout is out of sight that a minimap is worth its room. */
export function needsOverview({ width, height }: Size, bounds: Size, zoom: number): boolean {
  const hasRoom = width > 480 && height > 400;
  return hasRoom && Math.max(bounds.width / width, bounds.height / height) * zoom > 1.25;
}

/** The part of the view that nothing covers, in its pixels. */
export function clearArea(view: Size, bounds: Size, zoom: number): Rect {
  const bottom = needsOverview(view, bounds, zoom) ? margins.overview : margins.bottom;
  const { side: x, top: y } = margins;
  return { x, y, width: view.width - 2 * x, height: view.height - y - bottom };
}

export function isInView(view: Size, bounds: Size, { x, y, zoom }: Viewport, rect: Rect): boolean {
  const [width, height] = [rect.width * zoom, rect.height * zoom];
  const onScreen = { x: x + rect.x * zoom, y: y + rect.y * zoom, width, height };
  return encloses(clearArea(view, bounds, zoom), onScreen);
}

/** Puts a rectangle in the middle of the clear area, but shows nothing beyond the bounds for it. */
export function viewportOn(view: Size, bounds: Rect, rect: Rect, zoom: number): Viewport {
  const area = clearArea(view, bounds, zoom);
  const centre = centreFor(
    { width: area.width / zoom, height: area.height / zoom },
    grown(bounds, 8),
    rect,
  );
  const middle = centreOf(area);
  return { x: middle.x - centre.x * zoom, y: middle.y - centre.y * zoom, zoom };
}

function centreFor(area: Size, bounds: Rect, rect: Rect): Point {
  const [wanted, middle] = [centreOf(rect), centreOf(bounds)];
  const along = (axis: "x" | "y", size: "width" | "height") => {
    const slack = Math.max(0, bounds[size] - area[size]) / 2;
    return Math.min(Math.max(wanted[axis], middle[axis] - slack), middle[axis] + slack);
  };
  return { x: along("x", "width"), y: along("y", "height") };
}

/** The first rectangle, and as many of the others as fit with it in a share of the area. */
export function gathered(area: Size, share: number, first: Rect, others: readonly Rect[]): Rect {
  return others.reduce((sofar, other) => {
    const both = union(sofar, other);
    return both.width <= share * area.width && both.height <= share * area.height ? both : sofar;
  }, first);
}

/** The leaf in the same region as the one that was followed, so the view does not swing about. */
export function leafToFollow(leaves: readonly GraphState[], last: GraphState | undefined) {
  return least(leaves, (leaf) => (last ? -lineage(commonAncestor(leaf, last)).length : 0));
}
