// The canvas: a kind's behaviour and its animator's layers, each as a graph in a tab.
import { ReactFlowProvider } from "@xyflow/react";
import "@xyflow/react/base.css";
import { useMemo, useState } from "react";
import "./canvas.css";
import "./cards.css";
import "./states.css";
import "./arrows.css";
import { GraphView } from "./graph_view";
import { layerOf } from "./model/graph";
import { graphOf } from "./model/read_graph";
import type { MachineCanvasProps } from "./props";

export function MachineCanvas(props: MachineCanvasProps) {
  const { kind, selection, onSelect } = props;
  const [tab, setTab] = useState<{ kind: string; layer: number | undefined }>();
  // A selection, which may come from another pane, opens its own tab.
  const remembered = tab?.kind === kind.name ? tab.layer : undefined;
  const asked = selection ? layerOf(selection) : remembered;
  if (asked !== remembered) setTab({ kind: kind.name, layer: asked });
  const layer = asked !== undefined && asked < kind.layers.length ? asked : undefined;
  const graph = useMemo(() => graphOf(kind, layer), [kind, layer]);

  const details = props.details?.kind === kind.name ? props.details : undefined;
  const breakpoints = props.breakpoints.filter(
    (each) => each.kind === kind.name && (each.entity === 0 || each.entity === details?.id),
  );
  const tabOf = (name: string, index?: number) => (
    <button
      key={index ?? name}
      role="tab"
      aria-selected={index === layer}
      title={index === undefined ? undefined : "A layer of the animator"}
      onClick={() => {
        onSelect(undefined);
        setTab({ kind: kind.name, layer: index });
      }}
    >
      {name}
    </button>
  );
  return (
    <section className="canvas" aria-label="Canvas">
      <div className="canvas-tabs" role="tablist" aria-label="Machines">
        {tabOf("Behaviour")}
        {kind.layers.map(({ name }, index) => tabOf(name, index))}
      </div>
      <ReactFlowProvider key={`${layer ?? ""}/${kind.name}`}>
        <GraphView {...props} graph={graph} details={details} breakpoints={breakpoints} />
      </ReactFlowProvider>
    </section>
  );
}
