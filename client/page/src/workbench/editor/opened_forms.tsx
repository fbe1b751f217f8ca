// What the panel shows in place of the selection: a new transition, or a whole file.
import { useMemo, useState } from "react";
import type { Place } from "../api/kinds";
import { offsetOf } from "../yaml/lines";
import type { Outline } from "../yaml/outline";
import type { SourceFile } from "../yaml/source_file";
import type { Vocabulary } from "./completion";
import type { Disk } from "./disk";
import { fileForm, newTransitionForm, nextTransitionId } from "./forms";
import { KeysFields } from "./keys_fields";
import { SourceField } from "./source_field";
import type { Editor } from "./use_editor";

interface Shared {
  readonly editor: Editor;
  readonly disk: Disk;
  readonly vocabulary: Vocabulary;
}

export function NewTransition({
  outline,
  source,
  ...shared
}: Shared & { outline: Outline; source: string }) {
  const { editor } = shared;
  const form = useMemo(() => newTransitionForm(outline, source), [outline, source]);
  const end = (isMade: boolean) => {
    editor.open(undefined);
    if (isMade) editor.onSelect({ type: "transition", id: nextTransitionId(outline, source) });
  };
  return (
    <>
      <header>
        <h2>New transition from {source || "any state"}</h2>
      </header>
      <KeysFields key={form.id} form={form} of="transition" onEnd={end} {...shared} />
    </>
  );
}

/** Give it a new `key` for each place. */
export function OpenFile({ file, place, ...shared }: Shared & { file: SourceFile; place: Place }) {
  const form = useMemo(() => fileForm(file), [file]);
  const [cursor] = useState(() => ({ offset: offsetOf(form.values.source ?? "", place) }));
  return (
    <>
      <header>
        <button onClick={() => shared.editor.open(undefined)}>Back</button>
        <h2>{file.path}</h2>
      </header>
      <div className="editor-file">
        <SourceField form={form} start={file.placeOf(0)} cursor={cursor} {...shared} />
      </div>
    </>
  );
}
