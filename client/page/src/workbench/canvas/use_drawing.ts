// Keeps a layout of a graph. The last one stays on show until the next is ready.
import { useEffect, useEffectEvent, useState } from "react";
import { explain } from "../api/admin";
import { diagramOf } from "./layout/diagram";
import { engine, measure } from "./layout/engine";
import type { Point } from "./layout/geometry";
import { type Layout, layOut } from "./layout/layout";
import { aligned, type Places, placesOf } from "./layout/places";
import type { Folds } from "./model/folding";
import type { Graph } from "./model/graph";

export interface Drawing {
  readonly graph: Graph;
  readonly folds: Folds;
  readonly layout: Layout;
  readonly places: Places;
}

/** What is at the point that `anchor` gives stays in its place from one layout to the next. */
export function useDrawing(graph: Graph, folds: Folds, anchor: () => Point) {
  const [drawing, setDrawing] = useState<Drawing>();
  const [failure, setFailure] = useState("");
  const show = useEffectEvent((next: Layout) => {
    const layout = drawing ? aligned(next, drawing.layout, anchor()) : next;
    setDrawing({ graph, folds, layout, places: placesOf(layout) });
    setFailure("");
  });
  useEffect(() => {
    let isWanted = true;
    layOut(diagramOf(graph, folds), measure, engine).then(
      (layout) => isWanted && show(layout),
      (error: unknown) => isWanted && setFailure(explain(error)),
    );
    return () => {
      isWanted = false;
    };
  }, [graph, folds]);
  return { drawing, failure, isCurrent: drawing?.graph === graph && drawing.folds === folds };
}
