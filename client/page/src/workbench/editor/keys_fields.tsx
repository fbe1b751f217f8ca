// A form with a field for each key of a state or a transition.
import { useMemo, useState } from "react";
import { holdsExpression, keyOrder } from "../yaml/keys";
import { CodeField } from "./code_field";
import { completeExpression, completeYaml, type Vocabulary } from "./completion";
import type { Disk } from "./disk";
import { FormFooter, Messages } from "./form_parts";
import type { Form } from "./forms";
import { keysOf, schemasAt } from "./schema";
import { type DraftState, useDraft } from "./use_draft";
import type { Editor } from "./use_editor";

/** The keys that always have a field. The others have one once they are set or asked for. */
const usualKeys = {
  state: ["enter", "do", "update", "exit", "rates"],
  transition: ["to", "event", "when", "for", "after", "run"],
};

/** These are false unless given. */
const flags = ["final", "parallel", "blocks", "force", "reenter", "internal", "external", "repeat"];
const names = ["to", "event", "initial", "include", "history", "visible_to", "noticeable"];

/** The canvas and the list of transitions edit these. */
export const hasField = (key: string) =>
  keyOrder.includes(key) && key !== "states" && key !== "transitions";

interface FieldProps {
  readonly name: string;
  readonly help: string;
  readonly form: Form;
  readonly draft: DraftState;
  readonly vocabulary: Vocabulary;
  readonly hasFocus: boolean;
}

function Field({ name, help, form, draft, vocabulary, hasFocus }: FieldProps) {
  const value = draft.shown[name] ?? "";
  const marks = useMemo(
    () => draft.findings.filter(({ key }) => key === name),
    [draft.findings, name],
  );
  const cursor = useMemo(() => (hasFocus ? { offset: Infinity } : undefined), [hasFocus]);
  const isExpression = holdsExpression(name);
  return (
    <div className="editor-field">
      <span title={help}>{name}</span>
      {flags.includes(name) ? (
        <label className="editor-flag">
          <input
            type="checkbox"
            aria-label={name}
            autoFocus={hasFocus}
            checked={/^["']?(true|yes)/i.test(value)}
            onChange={({ target }) => draft.set(name, target.checked ? "true" : "")}
          />
          {help}
        </label>
      ) : (
        <CodeField
          label={name}
          value={value}
          language={isExpression ? "text" : "yaml"}
          hint={help.split(/[;,]/)[0]}
          isOneLine={isExpression || names.includes(name)}
          marks={marks}
          cursor={cursor}
          onChange={(text) => draft.set(name, text)}
          onSubmit={draft.apply}
          complete={(before) =>
            isExpression
              ? completeExpression(vocabulary, before)
              : completeYaml(vocabulary, [...form.schemaPath, name], before)
          }
        />
      )}
      <Messages findings={marks} />
    </div>
  );
}

interface KeysFieldsProps {
  readonly editor: Editor;
  readonly disk: Disk;
  readonly form: Form;
  readonly of: keyof typeof usualKeys;
  readonly vocabulary: Vocabulary;
  /** For a form that makes something new. It is told whether that was made. */
  readonly onEnd?: (isMade: boolean) => void;
}

export function KeysFields({ editor, disk, form, of, vocabulary, onEnd }: KeysFieldsProps) {
  const draft = useDraft(editor, disk, form, onEnd && (() => onEnd(true)));
  const [asked, setAsked] = useState(onEnd ? [draft.shown.to ? "when" : "to"] : []);
  const { schema } = vocabulary;
  const help = useMemo(
    () => keysOf(schema ? schemasAt(schema, form.schemaPath) : []),
    [schema, form],
  );

  const isShown = (key: string) =>
    usualKeys[of].includes(key) || asked.includes(key) || key in draft.shown;
  const shown = keyOrder.filter(hasField).filter(isShown);
  const others = keyOrder.filter((key) => hasField(key) && help.has(key) && !isShown(key));
  return (
    <div className="editor-form" role="group" aria-label="Fields">
      {shown.map((name) => (
        <Field
          key={name}
          help={help.get(name) ?? ""}
          hasFocus={name === asked.at(-1)}
          {...{ name, form, draft, vocabulary }}
        />
      ))}
      {others.length > 0 && (
        <details className="editor-more">
          <summary>More keys</summary>
          {others.map((key) => (
            <button key={key} title={help.get(key)} onClick={() => setAsked([...asked, key])}>
              {key}
            </button>
          ))}
        </details>
      )}
      <Messages findings={draft.findings.filter(({ key }) => !shown.includes(key ?? ""))} />
      <FormFooter form={form} draft={draft} onCancel={onEnd && (() => onEnd(false))} />
    </div>
  );
}
