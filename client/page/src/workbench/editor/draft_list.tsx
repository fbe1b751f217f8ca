// The drafts that no form is showing, so that none is lost even if its state has gone.
import { useStore } from "../session/store";
import { indent } from "../yaml/lines";
import { CodeField } from "./code_field";
import type { Draft, Drafts } from "./drafts";

const textOf = ({ typed }: Draft) =>
  typed.source ??
  Object.entries(typed)
    .map(([key, text]) => `${key}:${text.includes("\n") ? `\n${indent(text, 2)}` : ` ${text}`}`)
    .join("\n");

export function DraftList({ drafts }: { drafts: Drafts }) {
  const { all, shown } = useStore(drafts);
  const hidden = [...all].filter(([id]) => !shown.includes(id));
  if (hidden.length === 0) return null;
  return (
    <div role="group" aria-label="Drafts">
      <h3>Not yet applied</h3>
      {hidden.map(([id, draft]) => (
        <details key={id} className="editor-draft">
          <summary>Draft of {draft.title}</summary>
          <CodeField label={`Draft of ${draft.title}`} value={textOf(draft)} language="yaml" />
          <button onClick={() => drafts.discard(id)}>Discard this draft</button>
        </details>
      ))}
    </div>
  );
}
