// The arrows and their labels, along the layout's routes. React Flow's own edges would know only
// where their ends are.
import { memo, useContext } from "react";
import { centreOf, distance, pathThrough, type Point, type Rect } from "./layout/geometry";
import type { PlacedArrow } from "./layout/layout";
import { describe, keyOf } from "./model/graph";
import { hasClass, type Marks } from "./model/marks";
import { MarksContext, partAttributes } from "./parts";

interface Props {
  readonly arrows: readonly PlacedArrow[];
  /** The key of the transition whose ends can be dragged. */
  readonly editable: string | undefined;
}

export const Arrows = memo(function Arrows({ arrows, editable }: Props) {
  const marks = useContext(MarksContext);
  const marked = arrows.map((placed, key) => ({ key, placed, classes: classesOf(placed, marks) }));
  const editing = arrows.filter(({ arrow }) => arrow.transitions.map(keyOf).join() === editable);
  return (
    <>
      <svg className="canvas-arrows" aria-hidden>
        {marked.map(({ key, ...props }) => (
          <Line key={key} {...props} />
        ))}
      </svg>
      {marked.map(({ key, ...props }) => (
        <Label key={key} {...props} />
      ))}
      {editing.map(({ arrow, points }, i) => (
        <div key={i} data-part={editable}>
          {arrow.from.role !== "fork" && <End end="source" at={points[0]} />}
          {arrow.transitions[0]?.targets.length === 1 && <End end="target" at={points.at(-1)} />}
        </div>
      ))}
    </>
  );
});

function classesOf({ arrow: { from, to, transitions } }: PlacedArrow, marks: Marks): string {
  const classes = transitions.map((each) => marks[keyOf(each)]?.classes ?? "").join("");
  if (transitions.length === 0) return "is-initial";
  if (!from.transition?.draws) return classes;
  // Only one branch of a random choice was taken. A history is never active, but its parent is.
  const entered = to.state.type.endsWith("history") ? (to.state.parent ?? to.state) : to.state;
  const wasDrawn = hasClass(marks[keyOf(entered)], "is-active");
  return `is-random ${wasDrawn ? classes : classes.replace(" is-last", "")}`;
}

interface PartProps {
  readonly placed: PlacedArrow;
  readonly classes: string;
}

const Line = memo(function Line({ placed: { arrow, points }, classes }: PartProps) {
  const path = pathThrough(points);
  const [first] = arrow.transitions;
  return (
    <g className={`canvas-arrow ${classes}`} data-part={first && keyOf(first)}>
      {first && <path className="canvas-reach" d={path} />}
      <path className="canvas-shaft" d={path} />
      {arrow.to.role !== "fork" && <path className="canvas-head" d={headOf(points)} />}
    </g>
  );
});

const Label = memo(function Label({ placed: { arrow, label }, classes }: PartProps) {
  const [first] = arrow.transitions;
  if (!label || !first) return null;
  const { x: left, y: top, width, height, lines } = label;
  const name = arrow.transitions.length > 1 ? lines.join(" ") : `Transition ${describe(first)}`;
  return (
    <div
      className={`canvas-label ${classes}`}
      style={{ left, top, width, height }}
      {...partAttributes(keyOf(first), name, classes)}
    >
      {lines.map((line, i) => (
        <div key={i}>{line}</div>
      ))}
    </div>
  );
});

function End({ end, at }: { end: "source" | "target"; at: Point | undefined }) {
  return <span className="canvas-end nopan" data-drag={end} style={{ left: at?.x, top: at?.y }} />;
}

/** From where an aim began to the pointer. */
export function AimLine({ from, to }: { from: Rect; to: Point }) {
  const points = [centreOf(from), to];
  return (
    <svg className="canvas-arrows canvas-aim" aria-hidden>
      <g className="canvas-arrow is-selected is-random">
        <path className="canvas-shaft" d={pathThrough(points)} />
        <path className="canvas-head" d={headOf(points)} />
      </g>
    </svg>
  );
}

function headOf(points: readonly Point[]): string {
  const [from, tip] = points.slice(-2);
  if (!from || !tip) return "";
  const length = distance(from, tip) || 1;
  const [dx, dy] = [(tip.x - from.x) / length, (tip.y - from.y) / length];
  const barb = (side: number) => `${tip.x - 8 * dx + side * dy} ${tip.y - 8 * dy - side * dx}`;
  return `M${tip.x} ${tip.y}L${barb(4)}L${barb(-4)}Z`;
}
