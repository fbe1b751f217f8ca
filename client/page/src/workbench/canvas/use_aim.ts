// Runs an aim: follows the pointer, and ends on a drop, a click or Escape.
import { useReactFlow } from "@xyflow/react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { CanvasEditing } from "../editor/canvas_editing";
import { aimOf, type AimType } from "./aims";
import { distance, type Point } from "./layout/geometry";
import { type Graph, type GraphState, isState, keyOf, type Part, partByKey } from "./model/graph";

interface Start {
  readonly type: AimType;
  /** A line to the pointer starts here. */
  readonly from: Part;
}

interface Progress extends Start {
  /** On screen, while the button that began it is down. */
  readonly pressedAt?: Point;
  /** On the canvas. A press has none until it has become a drag. */
  readonly pointer?: Point;
  readonly target?: GraphState;
}

/** Pixels that a press must move to be a drag. */
const dragDistance = 6;

export type Aiming = ReturnType<typeof useAim>;

/** A state outlasts a reload. A transition is known only by its number, and so does not. */
function findAgain(graph: Graph, part: Part): Part | undefined {
  const found = partByKey(graph, keyOf(part));
  return isState(part) || found === part ? found : undefined;
}

export function useAim(graph: Graph, editing: CanvasEditing | undefined, onStart: () => void) {
  const flow = useReactFlow();
  const [begun, setProgress] = useState<Progress>();
  const from = begun && findAgain(graph, begun.from);
  const progress = begun && from && editing && { ...begun, aim: aimOf(begun.type, from, editing) };
  if (begun && !progress) setProgress(undefined);
  const wasDragged = useRef(false);
  const isUnderWay = progress !== undefined && (!progress.pressedAt || !!progress.pointer);

  const stateAt = ({ x, y }: Point): GraphState | undefined => {
    const under = document.elementsFromPoint(x, y);
    if (!under[0]?.closest(".canvas-flow .react-flow__pane")) return undefined;
    const path = under.map((element) => element.getAttribute("data-state")).find((p) => p !== null);
    return graph.states.get(path ?? "");
  };
  const finishAt = (state: GraphState | undefined) => {
    const target = state && progress?.aim.resolve(state, !!progress.pressedAt);
    setProgress(undefined);
    if (target) progress?.aim.finish(target);
  };
  const onPointer = useEffectEvent(({ type, clientX: x, clientY: y }: PointerEvent) => {
    if (!progress) return;
    const { aim, pressedAt } = progress;
    if (type !== "pointermove") {
      if (pressedAt) finishAt(type === "pointerup" && isUnderWay ? stateAt({ x, y }) : undefined);
    } else if (isUnderWay || (pressedAt && distance(pressedAt, { x, y }) > dragDistance)) {
      const state = stateAt({ x, y });
      const target = state && aim.resolve(state, !!pressedAt);
      setProgress({ ...progress, pointer: flow.screenToFlowPosition({ x, y }), target });
      wasDragged.current = pressedAt !== undefined;
      onStart();
    }
  });
  const isListening = progress !== undefined;
  useEffect(() => {
    if (!isListening) return;
    const listening = new AbortController();
    for (const type of ["pointermove", "pointerup", "pointercancel"] as const) {
      addEventListener(type, (event) => onPointer(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, [isListening]);

  return {
    progress: isUnderWay ? progress : undefined,
    begin(start: Start) {
      setProgress(start);
      onStart();
    },
    /** For every press. With a `start`, an aim begins if the press becomes a drag. */
    press(pressedAt: Point, start: Start | undefined) {
      wasDragged.current = false;
      if (start && !isUnderWay) setProgress({ ...start, pressedAt });
    },
    /** The browser follows a drag with a click, which means nothing. */
    wasDragged: () => wasDragged.current,
    cancel: () => setProgress(undefined),
    stateAt,
    finishAt,
  };
}
