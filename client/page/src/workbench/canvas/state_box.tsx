// One box on the canvas: a state, a group, or one of the marks that arrows start from.
import type { Node, NodeProps } from "@xyflow/react";
import { memo, useContext } from "react";
import type { Box } from "./layout/diagram";
import { mostRows, rowText, titleOf } from "./layout/sizes";
import { Meter } from "./meter";
import { describe, type GraphTransition, keyOf, subtree } from "./model/graph";
import { hasClass } from "./model/marks";
import { MarksContext, partAttributes } from "./parts";

export type BoxNode = Node<{ box: Box; isEditable: boolean }>;

export function StateBox({ data: { box, isEditable } }: NodeProps<BoxNode>) {
  const marks = useContext(MarksContext);
  if (box.role === "start") return <div className="canvas-start" />;
  if (box.transition) {
    const key = keyOf(box.transition);
    return (
      <div className={`canvas-fork ${marks[key]?.classes ?? ""}`} data-part={key}>
        {box.transition.draws ? "?" : "+"}
      </div>
    );
  }
  const mark = marks[keyOf(box.state)] ?? { classes: "" };
  return <Contents box={box} isEditable={isEditable} {...mark} />;
}

interface ContentsProps {
  readonly box: Box;
  readonly isEditable: boolean;
  readonly classes: string;
  readonly leaves?: string;
  readonly weight?: number;
}

const Contents = memo(function Contents({
  box,
  isEditable,
  classes,
  leaves,
  weight,
}: ContentsProps) {
  const { role, state, rows } = box;
  const key = keyOf(state);
  const isAny = role === "any";
  const isGroup = role === "group" || role === "folded";
  const canMove = isEditable && !isAny;
  const canConnect = isEditable && !state.type.endsWith("history");
  const region = state.parent?.type === "parallel" ? "is-region" : "";
  const look = isAny ? "" : `type-${state.type} ${region}`;
  const label = state.parent ? `State ${state.path}` : describe(state);
  const isInitial = !isAny && box.parent?.isCrowded && box.parent.state.initial.includes(state);
  return (
    <div className={`canvas-box role-${role} ${look} ${classes}`} data-state={state.path}>
      <div
        className={`canvas-heading ${canMove ? "nopan" : ""}`}
        {...(isAny && state.parent ? { "data-part": key } : partAttributes(key, label, classes))}
        aria-current={!isAny && hasClass({ classes }, "is-active")}
        aria-expanded={isGroup ? role === "group" : undefined}
        data-drag={canMove ? "move" : undefined}
      >
        <div className="canvas-title">
          {isGroup && <span className="canvas-fold" data-fold />}
          {state.type.endsWith("history") && <i>{state.type === "history" ? "H" : "H*"}</i>}
          <span className="canvas-state-name">{titleOf(box)}</span>
          {!isAny && state.type === "parallel" && <small>parallel</small>}
        </div>
        {!isAny && state.caption && <div className="canvas-caption">{state.caption}</div>}
        {role === "folded" && (
          <div className={leaves === undefined ? "canvas-count" : "canvas-leaves"}>
            {leaves ?? countOf(subtree(state).length - 1)}
          </div>
        )}
      </div>
      {rows.slice(0, mostRows).map((transition) => (
        <Row key={transition.id} transition={transition} />
      ))}
      {rows.length > mostRows && (
        <div className="canvas-row">and {rows.length - mostRows} more</div>
      )}
      {isInitial && <span className="canvas-start is-beside" />}
      {weight !== undefined && <Meter label={`Weight of ${state.name}`} weight={weight} />}
      {canConnect && <span className="canvas-handle nopan" data-part={key} data-drag="connect" />}
    </div>
  );
});

function countOf(states: number): string {
  return states === 1 ? "1 state" : `${states} states`;
}

function Row({ transition }: { transition: GraphTransition }) {
  const key = keyOf(transition);
  const classes = useContext(MarksContext)[key]?.classes ?? "";
  const label = `Transition ${describe(transition)}`;
  return (
    <div className={`canvas-row ${classes}`} {...partAttributes(key, label, classes)}>
      {rowText(transition)}
    </div>
  );
}
