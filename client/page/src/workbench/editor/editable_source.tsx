// The selection's fields, transitions and source as the files on disk have them, to be edited.
import { useLayoutEffect, useMemo } from "react";
import { sourceOf, type Subject } from "../yaml/edit";
import { readValues, type Values } from "../yaml/keys";
import type { Outline, StateSource } from "../yaml/outline";
import { spanOf } from "../yaml/spans";
import type { Vocabulary } from "./completion";
import type { Disk } from "./disk";
import { formsBeside, keysForm, sourceForm } from "./forms";
import { KeysFields } from "./keys_fields";
import { SourceField } from "./source_field";
import type { Editor } from "./use_editor";

function summarise(values: Values): string {
  const words = { event: "on", after: "after", every: "every", when: "when", for: "for" };
  return Object.entries(words)
    .flatMap(([key, word]) => (values[key] ? `${word} ${values[key]}` : []))
    .join(", ");
}

function Transitions({ editor, state }: { editor: Editor; state: StateSource }) {
  return (
    <>
      <h3>
        Transitions
        <button onClick={() => editor.open({ type: "new-transition", source: state.path })}>
          Add a transition
        </button>
      </h3>
      <ol className="editor-list" aria-label="Transitions">
        {state.transitions.map(({ file, entry }, index) => {
          const values = readValues(file, entry);
          const target = values.to ?? values.choose;
          const id = `${state.path}#${index}`;
          return (
            <li key={id}>
              <button onClick={() => editor.onSelect({ type: "transition", id })}>
                <b>{target === undefined ? "stays" : `→ ${target}`}</b>{" "}
                <code>{summarise(values)}</code>
              </button>
            </li>
          );
        })}
      </ol>
    </>
  );
}

/** Order matters: the first child is the initial state, and transitions are tried in order. */
export function ArrangeButtons({ editor, outline, subject }: Omit<Props, "disk" | "vocabulary">) {
  const { entry } = sourceOf(outline, subject);
  if (!entry.parent) return null;
  const siblings = subject.type === "transition" && entry.key ? [entry] : entry.parent.children;
  const reorder = (step: -1 | 1) => () => void editor.edit({ type: "reorder", subject, step });
  return (
    <div className="editor-buttons">
      <button
        aria-label="Move earlier"
        title="Move earlier"
        disabled={siblings[0] === entry}
        onClick={reorder(-1)}
      >
        ↑
      </button>
      <button
        aria-label="Move later"
        title="Move later"
        disabled={siblings.at(-1) === entry}
        onClick={reorder(1)}
      >
        ↓
      </button>
      <button onClick={() => void editor.edit({ type: "delete", subject })}>Delete</button>
    </div>
  );
}

interface Props {
  readonly editor: Editor;
  readonly disk: Disk;
  readonly outline: Outline;
  readonly subject: Subject;
  readonly vocabulary: Vocabulary;
}

export function EditableSource({ editor, disk, outline, subject, vocabulary }: Props) {
  const keys = useMemo(() => keysForm(outline, subject), [outline, subject]);
  const source = useMemo(() => sourceForm(outline, subject), [outline, subject]);
  const { drafts } = editor;
  useLayoutEffect(() => {
    if (subject.type === "transition") drafts.follow(formsBeside(outline, subject.id));
  }, [drafts, outline, subject]);
  const { file, entry } = sourceOf(outline, subject);
  const start = file.placeOf(entry.parent ? spanOf(file, entry).start : 0);
  const shared = { editor, disk, vocabulary };
  return (
    <>
      <KeysFields key={keys.id} form={keys} of={subject.type} {...shared} />
      {subject.type === "state" && (
        <Transitions editor={editor} state={outline.state(subject.path)} />
      )}
      <h3>Source</h3>
      <SourceField key={source.id} form={source} start={start} {...shared} />
    </>
  );
}
