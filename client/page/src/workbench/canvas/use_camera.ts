// Moves the view: to follow the active states, to show a part, or as the user asks.
import { getViewportForBounds, useReactFlow, useViewportStore, type Viewport } from "@xyflow/react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { clearArea, gathered, isInView, leafToFollow, viewportOn } from "./layout/framing";
import { centreOf, type Point } from "./layout/geometry";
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
  const width = useViewportStore((store) => store.width);
  const height = useViewportStore((store) => store.height);
  const [folds, setFolds] = useState(() => revealing(initialFolds(graph), leaves));
  const [isFollowing, setFollowing] = useState(true);
  const [wanted, setWanted] = useState<{ key: string; isCentred: boolean }>();
  const [region, setRegion] = useState<string>();
  const anchor = useRef<Point>(undefined);
  const seen = useRef<string>(undefined);
  const hasMoved = useRef(false);
  /** Where following has sent the view, which may still be on its way. */
  const destination = useRef<Viewport>(undefined);

  const view = { width, height };
  const { drawing, failure, isCurrent } = useDrawing(graph, folds, () => {
    const { x, y, zoom } = flow.getViewport();
    const point = anchor.current ?? { x: (width / 2 - x) / zoom, y: (height / 2 - y) / zoom };
    anchor.current = undefined;
    return point;
  });
  const motion = () => {
    const isInstant = !hasMoved.current || matchMedia("(prefers-reduced-motion)").matches;
    hasMoved.current = true;
    return { duration: isInstant ? 0 : 220, interpolate: "linear" } as const;
  };

  const followed = leafToFollow(leaves, graph.states.get(region ?? "")?.parent);
  /** Unfolds the way to the active states, and keeps to this leaf's region if they are far apart. */
  const startFollowing = (leaf = followed) => {
    setFolds(revealing(folds, leaves));
    setRegion(leaf?.path);
    setFollowing(true);
  };
  const follow = useEffectEvent(() => {
    if (!drawing || (!followed && hasMoved.current)) return;
    const { boxes, bounds } = drawing.layout;
    const rectsOf = (states: readonly GraphState[]) =>
      states.flatMap((state) => boxes.get(keyOf(shownAs(drawing.folds, state)))?.heading ?? []);
    const [first = bounds, ...others] = rectsOf(
      followed ? [followed, ...leaves] : [...graph.root.initial, ...graph.root.children],
    );
    const area = clearArea(view, bounds, zooms.readable);
    const rect = gathered(area, 1, first, others);
    setRegion(followed?.path);
    const present = destination.current ?? flow.getViewport();
    const isReadable = present.zoom >= zooms.readable && isInView(view, bounds, present, rect);
    if (hasMoved.current && isReadable) return;
    const ways = [...graph.transitions.values()].filter(({ source }) => source === followed);
    const labels = ways.flatMap((each) => drawing.places.get(keyOf(each)) ?? []);
    const context = [...labels, ...rectsOf(ways.flatMap(({ targets }) => targets))];
    destination.current = viewportOn(
      view,
      bounds,
      gathered(area, 0.8, rect, context),
      zooms.readable,
    );
    void flow.setViewport(destination.current, motion());
  });
  const leafPaths = JSON.stringify([followed, ...leaves].map((leaf) => leaf?.path));
  useEffect(() => {
    if (!isFollowing) destination.current = undefined;
    else if (width > 0) follow();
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
    const [{ bounds }, present] = [drawing.layout, flow.getViewport()];
    if (!rect || (!wanted.isCentred && isInView(view, bounds, present, rect))) return;
    const zoom = Math.max(present.zoom, wanted.isCentred ? zooms.readable : 0);
    setFollowing(false);
    void flow.setViewport(viewportOn(view, bounds, rect, zoom), motion());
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
      const { least, readable } = zooms;
      const padding = { x: "16px", top: "44px", bottom: "16px" } as const;
      const whole = getViewportForBounds(bounds, width, height, least, readable, padding);
      setFollowing(false);
      void flow.setViewport(whole, motion());
    },
  };
}
