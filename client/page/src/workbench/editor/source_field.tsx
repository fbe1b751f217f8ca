// A form with one field, for the text of a state, a transition or a file.
import { useMemo } from "react";
import type { Place } from "../api/kinds";
import { isYaml } from "../yaml/source_file";
import { CodeField } from "./code_field";
import { completeYaml, type Vocabulary } from "./completion";
import type { Disk } from "./disk";
import { FormFooter, Messages } from "./form_parts";
import type { Form } from "./forms";
import { useDraft } from "./use_draft";
import type { Editor } from "./use_editor";

interface SourceFieldProps {
  readonly editor: Editor;
  readonly disk: Disk;
  readonly form: Form;
  readonly vocabulary: Vocabulary;
  /** Where the text starts. */
  readonly start: Place;
  readonly cursor?: { readonly offset: number };
}

export function SourceField({ editor, disk, form, vocabulary, start, cursor }: SourceFieldProps) {
  const draft = useDraft(editor, disk, form);
  const marks = useMemo(() => draft.findings.filter(({ key }) => key), [draft.findings]);
  return (
    <div className="editor-form" role="group" aria-label="Source">
      <CodeField
        label="Source"
        value={draft.shown.source ?? ""}
        language={isYaml(start.file) ? "yaml" : "text"}
        firstLine={start.line}
        marks={marks}
        cursor={cursor}
        onChange={(text) => draft.set("source", text)}
        onSubmit={draft.apply}
        complete={(before) => completeYaml(vocabulary, form.schemaPath, before)}
      />
      <Messages findings={draft.isDirty || cursor ? draft.findings : []} />
      <FormFooter form={form} draft={draft} />
    </div>
  );
}
