// Shows a layout in React Flow, which pans, zooms and draws the minimap.
import { MiniMap, ReactFlow, useViewportStore, ViewportPortal } from "@xyflow/react";
import { type ReactNode, useCallback, useContext, useMemo } from "react";
import { Arrows } from "./arrows";
import { needsOverview } from "./layout/framing";
import type { Layout } from "./layout/layout";
import type { Part } from "./model/graph";
import { hasClass } from "./model/marks";
import { MarksContext } from "./parts";
import { type BoxNode, StateBox } from "./state_box";
import { zooms } from "./use_camera";

const nodeTypes = { box: StateBox };
/** With more boxes, only those in view are in the document. */
const manyBoxes = 250;
/** Below this zoom, small words cannot be read, and drawing them is slow. */
const farZoom = 0.4;

interface Props {
  readonly layout: Layout | undefined;
  readonly canEdit: ((part: Part) => boolean) | undefined;
  /** The key of the transition whose ends can be dragged. */
  readonly editableArrow: string | undefined;
  readonly onUserMove: () => void;
  /** They are drawn in the canvas's coordinates. */
  readonly children: ReactNode;
}

export function Flow({ layout, canEdit, editableArrow, onUserMove, children }: Props) {
  const nodes = useMemo(
    () =>
      [...(layout?.boxes.values() ?? [])].map(({ box, x, y, width, height }): BoxNode => {
        const data = { box, isEditable: canEdit?.(box.state) ?? false };
        // Given its size and its handles, a node need not be drawn once just to be measured.
        return { id: box.id, type: "box", position: { x, y }, width, height, handles: [], data };
      }),
    [layout, canEdit],
  );
  const isFar = useViewportStore(({ transform }) => transform[2] < farZoom);
  const hasOverview = useViewportStore(
    (view) => layout !== undefined && needsOverview(view, layout.bounds, view.transform[2]),
  );
  return (
    <ReactFlow
      className={isFar ? "is-far" : undefined}
      nodes={nodes}
      nodeTypes={nodeTypes}
      minZoom={zooms.least}
      maxZoom={zooms.most}
      onlyRenderVisibleElements={nodes.length > manyBoxes}
      onMoveStart={(event) => event && onUserMove()}
      paneDragThreshold={4}
      zoomOnDoubleClick={false}
      // Selecting, dragging and the keys are the canvas's own, since they edit files, not nodes.
      elementsSelectable={false}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      disableKeyboardA11y
      deleteKeyCode={null}
      selectionKeyCode={null}
      multiSelectionKeyCode={null}
      panActivationKeyCode={null}
      forceColorMode="dark"
    >
      <ViewportPortal>
        {layout && <Arrows arrows={layout.arrows} editable={editableArrow} />}
        {children}
      </ViewportPortal>
      {hasOverview && <Overview onUserMove={onUserMove} />}
    </ReactFlow>
  );
}

function Overview({ onUserMove }: Pick<Props, "onUserMove">) {
  const marks = useContext(MarksContext);
  const classOf = useCallback(
    ({ id, data }: BoxNode) =>
      `role-${data.box.role} ${hasClass(marks[id], "is-active") ? "is-active" : ""}`,
    [marks],
  );
  return (
    <MiniMap
      ariaLabel="Overview"
      width={132}
      height={96}
      pannable
      nodeClassName={classOf}
      onPointerDown={onUserMove}
    />
  );
}
