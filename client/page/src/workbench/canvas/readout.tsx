// What holds back a transition, or why a state is not showing, for the part that is pointed at.
import type { Reading } from "../api/entities";
import type { Problem } from "../api/files";
import { describe, type Graph, type GraphTransition, isState, type Part } from "./model/graph";
import type { Live } from "./model/live";

const mostTransitions = 5;

interface Props {
  readonly graph: Graph;
  readonly part: Part;
  readonly live: Live;
  readonly problems: readonly Problem[];
}

export function Readout({ graph, part, live, problems }: Props) {
  const candidates = [...live.candidates.keys()].flatMap((id) => graph.transitions.get(id) ?? []);
  const transitions = isState(part) ? candidates.filter(({ source }) => source === part) : [part];
  const reason = isState(part) ? live.reasonFor(part) : "";
  if (transitions.length + problems.length === 0 && !reason) return null;
  return (
    <section className="canvas-card canvas-readout" aria-label="Verdicts">
      {problems.map(({ severity, message }, i) => (
        <p key={i} className={`canvas-${severity}`}>
          {message}
        </p>
      ))}
      {reason && (
        <p>
          <b>{describe(part)}</b> <span className="canvas-verdict">{reason}</span>
        </p>
      )}
      {transitions.slice(0, mostTransitions).map((transition) => (
        <Verdict key={transition.id} transition={transition} live={live} />
      ))}
      {transitions.length > mostTransitions && (
        <p>and {transitions.length - mostTransitions} more</p>
      )}
    </section>
  );
}

function Verdict({ transition, live }: { transition: GraphTransition; live: Live }) {
  const { id, source, label } = transition;
  const candidate = live.candidates.get(id);
  const isAside = live.leaves.length > 0 && !live.active.has(source);
  return (
    <p>
      <b>{describe(transition)}</b>{" "}
      <span className="canvas-verdict">
        {candidate?.verdict ?? (isAside ? `${source.name} is not active` : "")}
      </span>
      <code>{label}</code>
      <Readings readings={candidate?.readings ?? []} />
    </p>
  );
}

export function Readings({ readings }: { readings: readonly Reading[] }) {
  return (
    <span className="canvas-readings">
      {readings.map(({ name, value }, i) => (
        <span key={i}>
          {name} = <b>{value}</b>
        </span>
      ))}
    </span>
  );
}
