// What an animator's layer is playing: each state's share of the pose, and each clip's.
import type { Layer } from "../api/entities";
import { Meter, percent } from "./meter";
import type { Graph } from "./model/graph";
import { Readings } from "./readout";

export function LayerMix({ graph, layer }: { graph: Graph; layer: Layer }) {
  const states = [...new Set(layer.states.map(({ state }) => state))];
  const weightOf = (id: number) =>
    layer.states.reduce((sum, { state, weight }) => sum + (state === id ? weight : 0), 0);
  return (
    <section className="canvas-mix" aria-label="Clips">
      <div>
        <h3>
          Layer <span>{percent(layer.weight)}</span>
        </h3>
        <Readings readings={layer.readings} />
      </div>
      {states.map((id, i) => (
        <div key={id}>
          <h3>
            {graph.numbered[id]?.name}{" "}
            <span>
              {percent(weightOf(id))}
              {i > 0 && ", fading out"}
            </span>
          </h3>
          <table>
            <tbody>
              {layer.clips
                .filter(({ state }) => state === id)
                .map(({ name, weight, seconds, reason }, row) => (
                  <tr key={row} className={weight > 0 ? undefined : "is-silent"}>
                    <th scope="row">{name}</th>
                    <td>
                      <Meter label={`Weight of ${name}`} weight={weight} />
                    </td>
                    <td>{percent(weight)}</td>
                    <td>{reason || `${seconds.toFixed(2)} s`}</td>
                  </tr>
                ))}
            </tbody>
          </table>
        </div>
      ))}
    </section>
  );
}
