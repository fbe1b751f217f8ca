// Where a diagram's boxes, arrows and labels go. Each group is laid out alone, innermost first, so
// a fold or an edit moves nothing inside the other groups, and no group is too much for ELK.
import { type Arrow, type Box, type Diagram, isDot } from "./diagram";
import { distance, moved, type Point, type Rect } from "./geometry";
import { type Block, type Engine, type GroupLayout } from "./group_layout";
import { layOutGrid, layOutGroup, widthFor } from "./group_layout";
import { type Leg, legsOf } from "./legs";
import { type Label, labelOf, type Measure, sizeOf } from "./sizes";

export interface PlacedBox extends Rect {
  readonly box: Box;
  /** All of a plain box, or a group's heading. */
  readonly heading: Rect;
}

export interface PlacedArrow {
  readonly arrow: Arrow;
  readonly points: readonly Point[];
  readonly label: (Label & Point) | undefined;
}

export interface Layout {
  readonly bounds: Rect;
  /** By id, outer ones first. The machine itself has none. */
  readonly boxes: ReadonlyMap<string, PlacedBox>;
  readonly arrows: readonly PlacedArrow[];
}

interface Frame extends Block {
  readonly heading: Rect;
  readonly inside?: { corner: Point; layout: GroupLayout; frames: readonly Frame[] };
}

const padding = 18;

export async function layOut(diagram: Diagram, measure: Measure, engine: Engine): Promise<Layout> {
  const legs = legsOf(diagram.arrows);
  const labels = new Map(diagram.arrows.map((arrow) => [arrow, labelOf(arrow, measure)]));
  // A label goes in the group of its arrow's source.
  const labelOfLeg = ({ arrow, index }: Leg) => (index === 0 ? labels.get(arrow) : undefined);

  const frameOf = async (box: Box): Promise<Frame> => {
    const around = (box.parent && legs.get(box.parent)) ?? [];
    const count = (end: "upper" | "lower") => around.filter((leg) => leg[end] === box).length;
    const heading = { x: 0, y: 0, ...sizeOf(box, measure) };
    const leastWidth = isDot(box) ? 0 : widthFor(Math.max(count("upper"), count("lower")));
    if (box.role !== "group") {
      heading.width = Math.max(heading.width, leastWidth);
      return { ...heading, box, heading, crossings: new Map() };
    }
    const frames = await Promise.all(box.children.map(frameOf));
    const layout = box.isCrowded
      ? layOutGrid(frames)
      : await layOutGroup(frames, legs.get(box) ?? [], labelOfLeg, engine);
    return enclose(box, heading, leastWidth, layout, frames);
  };
  return flatten(await frameOf(diagram.root), labels);
}

/** Puts a border and a heading round a group's contents. */
function enclose(
  box: Box,
  heading: Rect,
  leastWidth: number,
  layout: GroupLayout,
  frames: readonly Frame[],
): Frame {
  const ends = [...layout.routes].flatMap(([{ arrow, upper, lower }, { points }]) => {
    const end = upper ? points.at(-1) : points[0];
    return end && !(upper && lower) ? [{ arrow, x: end.x, isTop: !upper }] : [];
  });
  // Arrows that cross the top pass to the right of the heading.
  const clearances = ends.filter(({ isTop }) => isTop).map(({ x }) => heading.width + 8 - x);
  const left = Math.max(padding, ...clearances);
  const width = Math.max(left + layout.width + padding, heading.width, leastWidth);
  const corner = { x: Math.max(left, (width - layout.width) / 2), y: heading.height + 6 };
  const height = corner.y + layout.height + padding;
  const crossings = new Map(
    ends.map(({ arrow, x, isTop }) => [arrow, { x: corner.x + x, y: isTop ? 0 : height }]),
  );
  return { box, width, height, heading, crossings, inside: { corner, layout, frames } };
}

function flatten(root: Frame, labels: ReadonlyMap<Arrow, Label | undefined>): Layout {
  const boxes = new Map<string, PlacedBox>();
  const pieces = new Map([...labels.keys()].map((arrow) => [arrow, [] as Point[][]]));
  const labelCorners = new Map<Arrow, Point>();

  const visit = ({ box, width, height, heading, crossings, inside }: Frame, at: Point) => {
    const rect = { x: at.x, y: at.y, width, height };
    if (box.parent) boxes.set(box.id, { ...rect, box, heading: moved(heading, at) });
    if (!inside) return;
    const origin = moved(inside.corner, at);
    for (const [leg, { points, label }] of inside.layout.routes) {
      const route = points.map(({ x, y }) => moved({ x, y }, origin));
      const crossing = crossings.get(leg.arrow);
      if (crossing) route.splice(leg.upper ? route.length : 0, 0, moved(crossing, at));
      const list = pieces.get(leg.arrow) ?? [];
      list[leg.index] = leg.isUpward ? route.reverse() : route;
      if (label) labelCorners.set(leg.arrow, moved({ x: label.x, y: label.y }, origin));
    }
    for (const frame of inside.frames) {
      visit(frame, moved(origin, inside.layout.corners.get(frame.box) ?? { x: 0, y: 0 }));
    }
  };
  const corner = root.inside?.corner ?? { x: 0, y: 0 };
  visit(root, { x: -corner.x, y: -corner.y });

  const arrows = [...pieces].map(([arrow, legs]) => {
    const [label, place] = [labels.get(arrow), labelCorners.get(arrow)];
    return {
      arrow,
      points: cornersOf(legs.flat()),
      label: label && place && { ...label, ...place },
    };
  });
  const { width = 0, height = 0 } = root.inside?.layout ?? {};
  return { bounds: { x: 0, y: 0, width, height }, boxes, arrows };
}

/** Drops the points at which a route does not turn. */
function cornersOf(route: readonly Point[]): Point[] {
  const corners: Point[] = [];
  for (const point of route) {
    const [a, b] = [corners.at(-2), corners.at(-1)];
    if (a && b && distance(a, b) + distance(b, point) - distance(a, point) < 0.01) corners.pop();
    corners.push(point);
  }
  return corners;
}

export function shifted({ bounds, boxes, arrows }: Layout, by: Point): Layout {
  const shift = (placed: PlacedBox) => ({
    ...moved(placed, by),
    heading: moved(placed.heading, by),
  });
  return {
    bounds: moved(bounds, by),
    boxes: new Map([...boxes].map(([id, placed]) => [id, shift(placed)])),
    arrows: arrows.map(({ arrow, points, label }) => ({
      arrow,
      points: points.map((point) => moved(point, by)),
      label: label && moved(label, by),
    })),
  };
}
