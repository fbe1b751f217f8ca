// Moves the view: to follow the active states, to show a part, or as the user asks.
import { useReactFlow, useReactFlowStoreApi, useViewportStore } from "@xyflow/react";
import { getViewportForBounds } from "@xyflow/react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { initialFolds, revealing, shownAs, toggled } from "./folding";
import { centreFor, gathered, isInView, leafToFollow } from "./framing";
import { centreOf, type Point, type Rect } from "./geometry";
import { type Graph, type GraphState, isState, keyOf, type Part, partByKey } from "./graph";
import { useDrawing } from "./use_drawing";

export const zooms = { least: 0.02, readable: 1, most: 2 };

export type Camera = ReturnType<typeof useCamera>;

/** `entity` is whose `leaves` they are. */
export function useCamera(graph: Graph, leaves: readonly GraphState[], entity: number | undefined) {
  const flow = useReactFlow();
  const { viewportStore } = useReactFlowStoreApi();
  const width = useViewportStore((store) => store.width);
  const height = useViewportStore((store) => store.height);
  const [folds, setFolds] = useState(() => revealing(initialFolds(graph), leaves));
  const [isFollowing, setFollowing] = useState(true);
  const [wanted, setWanted] = useState<{ key: string; isCentred: boolean }>();
  const [region, setRegion] = useState<string>();
  const anchor = useRef<Point>(undefined);
  const hasMoved = useRef(false);

  const view = (): Rect => {
    const { transform, width, height } = viewportStore.getState();
    const [x, y, zoom] = transform;
    return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
  };
  const { drawing, failure, isCurrent } = useDrawing(graph, folds, () => {
    const point = anchor.current ?? centreOf(view());
    anchor.current = undefined;
    return point;
  });
  const motion = () => {
    const isInstant = !hasMoved.current || matchMedia("(prefers-reduced-motion)").matches;
    hasMoved.current = true;
    return { duration: isInstant ? 0 : 220, interpolate: "linear" } as const;
  };
  const isReadable = (rect: Rect) => flow.getZoom() >= zooms.readable && isInView(view(), rect);

  const followed = leafToFollow(leaves, graph.states.get(region ?? "")?.parent);
  const follow = useEffectEvent(() => {
    if (!drawing) return;
    const { boxes, bounds } = drawing.layout;
    const rectOf = (state: GraphState) => boxes.get(keyOf(shownAs(drawing.folds, state))) ?? [];
    const states = followed
      ? [followed, ...leaves]
      : [...graph.root.initial, ...graph.root.children];
    const [first, ...others] = states.flatMap(rectOf).map(({ heading }) => heading);
    const rect = gathered({ width, height }, first ?? bounds, others);
    setRegion(followed?.path);
    if (hasMoved.current && isReadable(rect)) return;
    const { x, y } = centreFor({ width, height }, bounds, rect);
    void flow.setCenter(x, y, { zoom: zooms.readable, ...motion() });
  });
  const leafPaths = JSON.stringify([followed, ...leaves].map((leaf) => leaf?.path));
  useEffect(() => {
    if (isFollowing && width > 0) follow();
  }, [isFollowing, drawing, leafPaths, width, height]);

  // Folds do not change as the game runs, only when another entity is chosen.
  const revealLeaves = useEffectEvent(() => setFolds(revealing(folds, leaves)));
  useEffect(() => revealLeaves(), [entity]);

  const showWanted = useEffectEvent(() => {
    const part = wanted && partByKey(graph, wanted.key);
    if (!part || !drawing) return;
    const ends = isState(part) ? [part] : [part.source, ...part.targets];
    const unfolded = drawing.places.has(wanted.key) ? folds : revealing(folds, ends);
    if (unfolded !== folds) return setFolds(unfolded);
    setWanted(undefined);
    const rect = [part, ...ends].flatMap((each) => drawing.places.get(keyOf(each)) ?? [])[0];
    if (!rect || (!wanted.isCentred && isInView(view(), rect))) return;
    const { x, y } = centreOf(rect);
    const zoom = Math.max(flow.getZoom(), wanted.isCentred ? zooms.readable : 0);
    setFollowing(false);
    void flow.setCenter(x, y, { zoom, ...motion() });
  });
  useEffect(() => {
    if (isCurrent && width > 0) showWanted();
  }, [wanted, isCurrent, drawing, width]);

  return {
    drawing,
    failure,
    isCurrent,
    folds,
    isFollowing,
    followed,
    stopFollowing: () => setFollowing(false),
    /** Unfolds the way to the active states, and keeps to this leaf's region if they are far apart. */
    startFollowing(leaf = followed) {
      setFolds(revealing(folds, leaves));
      setRegion(leaf?.path);
      setFollowing(true);
    },
    /** Unfolds the way to a part, and brings it into view. */
    show: (part: Part, isCentred = false) =>
      setWanted((last) =>
        last?.key === keyOf(part) && last.isCentred ? last : { key: keyOf(part), isCentred },
      ),
    setFolds,
    toggleFold(state: GraphState) {
      const heading = drawing?.places.get(keyOf(state));
      anchor.current = heading && centreOf(heading);
      setFolds(toggled(folds, state));
      setFollowing(false);
    },
    zoomBy(factor: number) {
      setFollowing(false);
      void flow.zoomTo(flow.getZoom() * factor, motion());
    },
    fit() {
      if (!drawing) return;
      const { bounds } = drawing.layout;
      const whole = getViewportForBounds(
        bounds,
        width,
        height,
        zooms.least,
        zooms.readable,
        "24px",
      );
      setFollowing(false);
      void flow.setViewport(whole, motion());
    },
  };
}
