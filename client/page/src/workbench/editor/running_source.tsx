// The selection's actions and source as the running game has them, read-only.
import { useMemo } from "react";
import type { FileText } from "../api/files";
import type { Kind } from "../api/kinds";
import type { Selection } from "../selection";
import { holdsExpression } from "../yaml/keys";
import { isYaml, SourceFile } from "../yaml/source_file";
import { CodeField } from "./code_field";
import { excerptAt } from "./excerpt";
import { hasField } from "./keys_fields";
import { placeOf } from "./read_only";
import { sourcePath } from "./running_game";
import type { Editor } from "./use_editor";
import { useFetched } from "./use_fetched";

interface RunningSourceProps {
  readonly editor: Editor;
  readonly kind: Kind;
  readonly selection: Selection;
}

export function RunningSource({ editor, kind, selection }: RunningSourceProps) {
  const path = placeOf(kind, selection)?.file;
  const fetched = useFetched<FileText, Kind>(
    editor.admin,
    path && sourcePath(editor.room, path),
    kind,
  );
  const file = useMemo(
    () => fetched?.answer && new SourceFile(fetched.answer.path, fetched.answer.text),
    [fetched],
  );
  // The text goes with the kind that it was fetched for, whose places may not be the newest's.
  const place = fetched && placeOf(fetched.version, selection);
  const isMachine = selection.type === "state" && selection.path === "";
  const of = "id" in selection ? "transition" : isMachine ? "machine" : "state";
  const excerpt = useMemo(() => file && place && excerptAt(file, place, of), [file, place, of]);

  if (fetched?.error) return <p className="editor-error">{fetched.error}</p>;
  if (!file || !excerpt) return null;
  const fields = Object.entries(excerpt.values).filter(([key]) => hasField(key));
  return (
    <>
      <div className="editor-form" role="group" aria-label="Fields">
        {fields.map(([key, value]) => (
          <div key={key} className="editor-field">
            <span>{key}</span>
            <CodeField
              label={key}
              value={value}
              language={holdsExpression(key) ? "text" : "yaml"}
            />
          </div>
        ))}
      </div>
      <h3>Source</h3>
      <CodeField
        label="Source"
        value={excerpt.text}
        language={isYaml(file.path) ? "yaml" : "text"}
        firstLine={excerpt.firstLine}
      />
    </>
  );
}
