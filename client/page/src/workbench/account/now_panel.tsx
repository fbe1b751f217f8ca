// What an entity is doing, what it could do next, what it notices, and what it plays.
import type { ReactNode } from "react";
import type { Activity, Candidate, EntityDetails, Layer, Sense } from "../api/entities";
import type { AnimatorLayer, Kind } from "../api/kinds";
import type { Selection } from "../selection";
import { percentText, transitionText } from "../words";
import { EntityLink, Readings, Section } from "./parts";

function ActivityRow({ activity, kind }: { activity: Activity; kind: Kind }) {
  const { state, name, place, status, running, readings } = activity;
  return (
    <li title={`${place.file}:${place.line}`}>
      <div className="line">
        <b className="title">{state === 0 ? name : `${kind.states[state]?.name} does ${name}`}</b>
        <span className={`verdict ${status}`}>
          {status} {running.join(", ")}
        </span>
      </div>
      <div className="terms">
        <Readings readings={readings} />
      </div>
    </li>
  );
}

function CandidateRow(props: { candidate: Candidate } & Pick<Props, "kind" | "onSelect">) {
  const { candidate, kind, onSelect } = props;
  const transition = kind.transitions.find(({ id }) => id === candidate.transition);
  if (!transition) return null;
  return (
    <li>
      <div className="line">
        <button
          className="link title"
          title="Select it on the canvas"
          onClick={() => onSelect({ type: "transition", id: transition.id })}
        >
          {transitionText(kind, transition)}
        </button>
        <span className="verdict">{candidate.verdict}</span>
      </div>
      <div className="terms">
        <code>{transition.label}</code>
        <Readings readings={candidate.readings} />
      </div>
    </li>
  );
}

function SenseRow({ name, subjects }: Sense) {
  return (
    <li>
      <b className="title">{name}</b>
      {subjects.length === 0 && <div className="terms">There is nothing for it to notice.</div>}
      {subjects.map(({ entity, kind, noticed, verdict }, index) => (
        <div key={index} className="terms">
          {entity !== null && <EntityLink kind={kind} id={entity} />}
          <span className={noticed ? "noticed" : ""}>{verdict}</span>
        </div>
      ))}
    </li>
  );
}

function LayerRow({ layer, definition }: { layer: Layer; definition: AnimatorLayer | undefined }) {
  const isFading = layer.states.length > 1;
  const states = layer.states.map(({ state, weight }) => {
    const name = definition?.states[state]?.name ?? "";
    return isFading ? `${name} ${percentText(weight)}` : name;
  });
  return (
    <li>
      <div className="line">
        <b className="title">
          {layer.name} <span className="leaves">{states.join(" ← ")}</span>
        </b>
        <span className="verdict">weight {percentText(layer.weight)}</span>
      </div>
      {layer.clips.map(({ name, weight, seconds, reason }, index) => (
        <div key={index} className="lane" title={reason}>
          <span>{name}</span>
          <div className="track">
            <i className="active" style={{ width: percentText(Math.min(weight, 1)) }} />
          </div>
          <span className="verdict">
            {percentText(weight)} at {seconds.toFixed(2)} s
          </span>
        </div>
      ))}
    </li>
  );
}

interface Props {
  readonly details: EntityDetails;
  readonly kind: Kind;
  readonly onSelect: (selection: Selection) => void;
}

export function NowPanel({ details, kind, onSelect }: Props) {
  const { activities, candidates, senses, layers } = details;
  const list = (title: string, rows: readonly ReactNode[]) =>
    rows.length > 0 && (
      <Section title={title}>
        <ul className="rows">{rows}</ul>
      </Section>
    );
  if (activities.length + candidates.length + senses.length + layers.length === 0)
    return <p className="hint remark">It has no activity, and no transition to take.</p>;
  return (
    <>
      {list(
        "What it is doing",
        activities.map((each) => <ActivityRow key={each.state} activity={each} kind={kind} />),
      )}
      {list(
        "What it could do next",
        candidates.map((each) => (
          <CandidateRow key={each.transition} candidate={each} kind={kind} onSelect={onSelect} />
        )),
      )}
      {list(
        "Senses",
        senses.map((each) => <SenseRow key={each.name} {...each} />),
      )}
      {list(
        "Animator",
        layers.map((each, i) => <LayerRow key={i} layer={each} definition={kind.layers[i]} />),
      )}
    </>
  );
}
