// The buttons that move the view.
import type { GraphState } from "./model/graph";
import type { Camera } from "./use_camera";

export const zoomStep = 1.25;
const mostRegions = 8;

export function ViewControls({ camera }: { camera: Camera }) {
  return (
    <div className="canvas-controls" role="group" aria-label="View">
      <button
        aria-label="Zoom out"
        title="Zoom out (-)"
        onClick={() => camera.zoomBy(1 / zoomStep)}
      >
        −
      </button>
      <button aria-label="Zoom in" title="Zoom in (+)" onClick={() => camera.zoomBy(zoomStep)}>
        +
      </button>
      <button title="Show the whole machine (0)" onClick={() => camera.fit()}>
        Fit
      </button>
      <button
        aria-label="Follow the active state"
        aria-pressed={camera.isFollowing}
        title="Keep the active state in view (F)"
        onClick={() => (camera.isFollowing ? camera.stopFollowing() : camera.startFollowing())}
      >
        Follow
      </button>
    </div>
  );
}

/** The active leaf of each parallel region, since they may not all fit in the view. */
export function Regions({ camera, leaves }: { camera: Camera; leaves: readonly GraphState[] }) {
  if (leaves.length < 2) return null;
  const inOrder = [...leaves].sort((a, b) => a.path.localeCompare(b.path)).slice(0, mostRegions);
  return (
    <div className="canvas-regions" role="group" aria-label="Active states">
      {inOrder.map((leaf, i) => (
        <button
          key={i}
          title={`Follow ${leaf.path}`}
          aria-pressed={camera.isFollowing && leaf === camera.followed}
          onClick={() => camera.startFollowing(leaf)}
        >
          {leaf.name}
        </button>
      ))}
    </div>
  );
}
