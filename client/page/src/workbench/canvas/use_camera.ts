// Moves the view: to follow the active states, to show a part, or as the user asks.
import { useReactFlow, useReactFlowStoreApi, useViewportStore } from "@xyflow/react";
import { getViewportForBounds } from "@xyflow/react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { centreFor, gathered, isInView, leafToFollow } from "./layout/framing";
import { centreOf, type Point, type Rect } from "./layout/geometry";
import { initialFolds, revealing, shownAs, toggled } from "./model/folding";
import { type Graph, type GraphState, isState, keyOf, type Part, partByKey } from "./model/graph";
import { useDrawing } from "./use_drawing";

export const zooms = { least: 0.02, readable: 1, most: 2 };

export type Camera = ReturnType<typeof useCamera>;

/** `leaves` are the entity's. Whatever is selected is brought into view. */
export function useCamera(
  graph: Graph,
  entity: number | undefined,
  leaves: readonly GraphState[],
  selected: Part | undefined,
) {
  const flow = useReactFlow();
  const { viewportStore } = useReactFlowStoreApi();
  const width = useViewportStore((store) => store.width);
  const height = useViewportStore((store) => store.height);
  const [folds, setFolds] = useState(() => revealing(initialFolds(graph), leaves));
  const [isFollowing, setFollowing] = useState(true);
  const [wanted, setWanted] = useState<{ key: string; isCentred: boolean }>();
  const [region, setRegion] = useState<string>();
  const anchor = useRef<Point>(undefined);
  const seen = useRef<string>(undefined);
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
  /** Unfolds the way to the active states, and keeps to this leaf's region if they are far apart. */
  const startFollowing = (leaf = followed) => {
    setFolds(revealing(folds, leaves));
    setRegion(leaf?.path);
    setFollowing(true);
  };
  const follow = useEffectEvent(() => {
    if (!drawing) return;
    const { boxes, bounds } = drawing.layout;
    const rectsOf = (states: readonly GraphState[]) =>
      states.flatMap((state) => boxes.get(keyOf(shownAs(drawing.folds, state)))?.heading ?? []);
    const [first = bounds, ...others] = rectsOf(
      followed ? [followed, ...leaves] : [...graph.root.initial, ...graph.root.children],
    );
    const rect = gathered({ width, height }, first, others);
    setRegion(followed?.path);
    if (hasMoved.current && isReadable(rect)) return;
    const ways = [...graph.transitions.values()].filter(({ source }) => source === followed);
    const labels = ways.flatMap((each) => drawing.places.get(keyOf(each)) ?? []);
    const context = [...labels, ...rectsOf(ways.flatMap(({ targets }) => targets))];
    const { x, y } = centreFor(
      { width, height },
      bounds,
      gathered({ width, height }, rect, context),
    );
    void flow.setCenter(x, y, { zoom: zooms.readable, ...motion() });
  });
  const leafPaths = JSON.stringify([followed, ...leaves].map((leaf) => leaf?.path));
  useEffect(() => {
    if (isFollowing && width > 0) follow();
  }, [isFollowing, drawing, leafPaths, width, height]);

  // Folds do not change as the game runs, only when another entity is chosen.
  const [shownEntity, setShownEntity] = useState(entity);
  if (entity !== undefined && entity !== shownEntity) {
    setShownEntity(entity);
    startFollowing();
  }

  const selectedKey = selected && keyOf(selected);
  useEffect(() => {
    if (selectedKey !== undefined && selectedKey !== seen.current) {
      setWanted((last) =>
        last?.key === selectedKey ? last : { key: selectedKey, isCentred: false },
      );
    }
    seen.current = undefined;
  }, [selectedKey]);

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
    startFollowing,
    /** Unfolds the way to a part too. */
    centreOn: (part: Part) => setWanted({ key: keyOf(part), isCentred: true }),
    /** Says that the user can see a part that is about to be selected, so the view need not move. */
    leaveInPlace(part: Part) {
      if (drawing?.places.has(keyOf(part))) seen.current = keyOf(part);
    },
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
