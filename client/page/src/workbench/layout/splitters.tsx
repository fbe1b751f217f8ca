// The lines between the panes, which the pointer and the arrow keys move.
import { type KeyboardEvent, type PointerEvent, useLayoutEffect } from "react";
import { usePreferences } from "./preferences";

interface Split {
  readonly label: string;
  readonly isUpright: boolean;
  /** Whether its pane comes after it, and so grows as it moves left. */
  readonly isReversed?: boolean;
  /** Percentages of the window. */
  readonly least: number;
  readonly most: number;
}

const splits = {
  left: { label: "Width of the game", isUpright: true, least: 18, most: 60 },
  right: { label: "Width of the account", isUpright: true, isReversed: true, least: 16, most: 50 },
  lists: { label: "Height of the lists", isUpright: false, isReversed: true, least: 14, most: 70 },
} satisfies Record<string, Split>;
const usual = { left: 30, right: 26, lists: 36 };
const keySteps: Partial<Record<string, number>> = {
  ArrowLeft: -2,
  ArrowUp: -2,
  ArrowRight: 2,
  ArrowDown: 2,
};

interface Props extends Split {
  readonly name: string;
  readonly size: number;
  readonly onResize: (size: number) => void;
  readonly onReset: () => void;
}

function Splitter(props: Props) {
  const { name, label, isUpright, isReversed, least, most, size, onResize, onReset } = props;
  useLayoutEffect(() => document.body.style.setProperty(`--${name}`, `${size}`), [name, size]);
  const resize = (to: number) => onResize(Math.min(Math.max(to, least), most));
  const drag = ({ currentTarget, pointerId, clientX, clientY }: PointerEvent) => {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const at = 100 * (isUpright ? clientX / innerWidth : clientY / innerHeight);
    resize(isReversed ? 100 - at : at);
  };
  const press = ({ key }: KeyboardEvent) =>
    resize(size + (keySteps[key] ?? 0) * (isReversed ? -1 : 1));
  return (
    <div
      className={`splitter ${name}`}
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={isUpright ? "vertical" : "horizontal"}
      aria-valuemin={least}
      aria-valuemax={most}
      aria-valuenow={Math.round(size)}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onMouseDown={(event) => event.preventDefault()}
      onPointerMove={drag}
      onKeyDown={press}
      onDoubleClick={onReset}
    />
  );
}

export function Splitters() {
  const [sizes, setSizes] = usePreferences("sizes", usual);
  return (Object.keys(splits) as (keyof typeof splits)[]).map((name) => (
    <Splitter
      key={name}
      name={name}
      {...splits[name]}
      size={sizes[name]}
      onResize={(size) => setSizes({ [name]: size })}
      onReset={() => setSizes({ [name]: usual[name] })}
    />
  ));
}
