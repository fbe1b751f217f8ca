// The slider over the recording, with marks for joins, reloads and changes of state.
import { memo } from "react";
import type { Timeline } from "../api/history";
import { clockText } from "../words";

interface Range {
  readonly first: number;
  readonly last: number;
}

const percentOf = (tick: number, { first, last }: Range) =>
  `${Math.min((100 * (tick - first)) / Math.max(last - first, 1), 100)}%`;

interface MarksProps extends Range {
  readonly timeline: Timeline;
  readonly onSeek: (tick: number) => void;
}

/** They are too many to tab through, so the keyboard has the buttons that skip between them. */
const Marks = memo(function Marks({ timeline, onSeek, ...range }: MarksProps) {
  const marks = [
    ...timeline.transitions.map(({ tick, state }) => ({ tick, sort: "change", title: state })),
    ...timeline.joins.map((tick) => ({ tick, sort: "join", title: "A player joined" })),
    ...timeline.reloads.map((tick) => ({ tick, sort: "reload", title: "Reloaded" })),
  ];
  return marks.map(({ tick, sort, title }, index) => (
    <button
      key={index}
      className={`mark ${sort}`}
      style={{ left: percentOf(tick, range) }}
      tabIndex={-1}
      title={`${title}, on tick ${tick}`}
      onClick={() => onSeek(tick)}
    />
  ));
});

interface Props extends MarksProps {
  readonly position: number;
  readonly tickRate: number;
  readonly onGrab: () => void;
  readonly onRelease: () => void;
}

export function Scrubber({ position, tickRate, onGrab, onRelease, ...marks }: Props) {
  const { first, last, onSeek } = marks;
  return (
    <div className="scrubber">
      <div className="marks">
        <Marks {...marks} />
        <div className="rail">
          <i style={{ width: percentOf(position, marks) }} />
        </div>
      </div>
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={`${clockText(position / tickRate)}, tick ${position}`}
        min={first}
        max={last}
        value={position}
        onChange={({ target }) => onSeek(target.valueAsNumber)}
        onPointerDown={onGrab}
        onPointerCancel={onRelease}
        onPointerUp={({ currentTarget }) => {
          currentTarget.blur();
          onRelease();
        }}
      />
    </div>
  );
}
