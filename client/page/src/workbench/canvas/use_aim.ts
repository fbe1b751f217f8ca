// Runs an aim: follows the pointer, and ends on a drop, a click or Escape.
import { useReactFlow } from "@xyflow/react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { Aim } from "./aims";
import { distance, type Point } from "./layout/geometry";
import type { Graph, GraphState } from "./model/graph";

interface Progress {
  readonly aim: Aim;
  /** On screen, while the button that began it is down. */
  readonly pressedAt?: Point;
  /** On the canvas. A press has none until it has become a drag. */
  readonly pointer?: Point;
  readonly target?: GraphState;
}

/** Pixels that a press must move to be a drag. */
const dragDistance = 6;

export type Aiming = ReturnType<typeof useAim>;

export function useAim(graph: Graph, onStart: () => void) {
  const flow = useReactFlow();
  const [progress, setProgress] = useState<Progress>();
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
  // An aim names the states of one version of the machine.
  useEffect(() => () => setProgress(undefined), [graph]);

  return {
    progress: isUnderWay ? progress : undefined,
    begin(aim: Aim) {
      setProgress({ aim });
      onStart();
    },
    /** For every press. With an aim, that begins if the press becomes a drag. */
    press(pressedAt: Point, aim: Aim | undefined) {
      wasDragged.current = false;
      if (aim && !isUnderWay) setProgress({ aim, pressedAt });
    },
    /** The browser follows a drag with a click, which means nothing. */
    wasDragged: () => wasDragged.current,
    cancel: () => setProgress(undefined),
    stateAt,
    finishAt,
  };
}
