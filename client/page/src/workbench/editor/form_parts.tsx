// What every form has: messages about its draft, and the buttons that end the draft.
import { CodeField } from "./code_field";
import type { Form } from "./forms";
import type { DraftState, Finding } from "./use_draft";

export function Messages({ findings }: { findings: readonly Finding[] }) {
  return (
    <div className="editor-messages" aria-live="polite">
      {findings.map(({ severity, message }, index) => (
        <p key={index} className={`editor-${severity}`}>
          {message}
        </p>
      ))}
    </div>
  );
}

function Conflict({ form, draft }: { form: Form; draft: DraftState }) {
  return (
    <div className="editor-conflict" role="alert">
      <p>This has changed in the file since you began to type. The file now has:</p>
      {draft.conflicts.map((key) => {
        const text = form.values[key] ?? "";
        const value = key === "source" ? text : `${key}: ${text.includes("\n") ? "\n" : ""}${text}`;
        return <CodeField key={key} label={`${key} in the file`} value={value} language="yaml" />;
      })}
      <div className="editor-buttons">
        <button onClick={draft.discard}>Take the file's</button>
        <button onClick={draft.keepMine}>Keep mine</button>
      </div>
    </div>
  );
}

interface FooterProps {
  readonly form: Form;
  readonly draft: DraftState;
  /** With this, the form makes something new, and its buttons always show. */
  readonly onCancel?: () => void;
}

export function FormFooter({ form, draft, onCancel }: FooterProps) {
  if (draft.conflicts.length > 0) return <Conflict form={form} draft={draft} />;
  if (!draft.isDirty && !onCancel) return null;
  const discard = () => {
    draft.discard();
    onCancel?.();
  };
  return (
    <div className="editor-buttons editor-footer">
      <button
        className="primary"
        disabled={!draft.isDirty || draft.isApplying}
        onClick={draft.apply}
      >
        Apply
      </button>
      <button onClick={discard}>{onCancel ? "Cancel" : "Discard"}</button>
      <span className="editor-muted">Ctrl+Enter applies</span>
    </div>
  );
}
