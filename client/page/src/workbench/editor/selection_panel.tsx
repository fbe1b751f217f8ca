// The panel for the selected state or transition, or for the machine if nothing is selected.
import { memo, useEffect, useMemo, useRef } from "react";
import type { Names } from "../api/files";
import type { Kind } from "../api/kinds";
import type { Selection } from "../selection";
import { splitTransitionId } from "../yaml/outline";
import type { Vocabulary } from "./completion";
import { errorsIn } from "./disk";
import { DraftList } from "./draft_list";
import { ArrangeButtons, EditableSource } from "./editable_source";
import { describeSubject } from "./forms";
import { NewTransition, OpenFile } from "./opened_forms";
import { PlaceLink } from "./place_link";
import { findSource, placeOf } from "./read_only";
import { RunningSource } from "./running_source";
import type { Schema } from "./schema";
import type { Editor } from "./use_editor";
import { useFetched } from "./use_fetched";

interface PanelProps {
  readonly editor: Editor;
  readonly kind: Kind | undefined;
  readonly selection: Selection | undefined;
}

const machine: Selection = { type: "state", path: "" };

function titleOf(kind: Kind, selection: Selection): string {
  if (selection.type === "animator-state") return selection.path;
  if (selection.type === "state") return selection.path || kind.name;
  if (selection.type === "transition") return describeSubject(selection).replace("t", "T");
  const layer = kind.layers[selection.layer];
  const { source = null, target = -1 } =
    layer?.transitions.find(({ id }) => id === selection.id) ?? {};
  return `${layer?.states[source ?? -1]?.name ?? "Any state"} → ${layer?.states[target]?.name ?? ""}`;
}

function useVocabulary({ admin, disk, outline }: Editor, kind: Kind | undefined, scope: string) {
  const namesPath = kind && `/files/names?kind=${encodeURIComponent(kind.name)}`;
  const schema = useFetched<Schema, null>(admin, disk && "/files/schema", null)?.answer;
  const names = useFetched<Names, unknown>(admin, disk && namesPath, disk?.files)?.answer;
  return useMemo(
    (): Vocabulary => ({ schema, names, outline, scope }),
    [schema, names, outline, scope],
  );
}

function Selected(props: {
  editor: Editor;
  kind: Kind;
  selection: Selection;
  vocabulary: Vocabulary;
}) {
  const { editor, kind, selection, vocabulary } = props;
  const { disk, outline, editing } = editor;
  const why = editing?.whyReadOnly(selection);
  const source = outline && why === undefined ? findSource(outline, selection) : undefined;
  const editable = source &&
    disk &&
    outline &&
    !("layer" in selection) && { disk, outline, subject: selection };
  const place = source ? source.file.placeOf(source.entry.start) : placeOf(kind, selection);
  const [error] = why === undefined ? [] : errorsIn(editor.problems);
  return (
    <>
      <header>
        <h2>{titleOf(kind, selection)}</h2>
        {place && <PlaceLink editor={editor} place={place} />}
        {editable && <ArrangeButtons editor={editor} {...editable} />}
      </header>
      {why !== undefined && (
        <p className="editor-note">
          {why} {error && <PlaceLink editor={editor} place={error} />}
        </p>
      )}
      {editable ? (
        <EditableSource editor={editor} vocabulary={vocabulary} {...editable} />
      ) : (
        <RunningSource editor={editor} kind={kind} selection={selection} />
      )}
    </>
  );
}

function scopeOf({ opened }: Editor, selection: Selection): string {
  if (opened) return opened.type === "new-transition" ? opened.source : "";
  if (selection.type === "transition") return splitTransitionId(selection.id).path;
  return selection.type === "state" ? selection.path : "";
}

export const SelectionPanel = memo(function SelectionPanel(props: PanelProps) {
  const { editor, kind, selection: asked = machine } = props;
  const { disk, outline, opened, open } = editor;
  // An undo or another editor may have taken the selection away.
  const exists = (outline && findSource(outline, asked)) ?? (kind && placeOf(kind, asked));
  const selection = exists ? asked : machine;
  const vocabulary = useVocabulary(editor, kind, scopeOf(editor, selection));

  // Selecting something else closes what was open, unless both happened together. Its draft stays.
  const selected = JSON.stringify([kind?.name, asked]);
  const last = useRef({ selected, opened });
  useEffect(() => {
    if (selected !== last.current.selected && opened === last.current.opened) open(undefined);
    last.current = { selected, opened };
  }, [selected, opened, open]);

  const contents = () => {
    const file = opened?.type === "file" && disk?.files.get(opened.place.file);
    if (disk && opened?.type === "file" && file) {
      const { place } = opened;
      return (
        <OpenFile key={JSON.stringify(place)} {...{ editor, disk, vocabulary, file, place }} />
      );
    }
    const isDrafting =
      opened?.type === "new-transition" &&
      editor.editing?.whyReadOnly({ type: "state", path: opened.source }) === undefined;
    if (disk && outline && isDrafting) {
      return <NewTransition source={opened.source} {...{ editor, disk, vocabulary, outline }} />;
    }
    return kind && <Selected {...{ editor, kind, selection, vocabulary }} />;
  };
  return (
    <section className="editor-panel" aria-label="Definition">
      {contents()}
      <DraftList drafts={editor.drafts} />
    </section>
  );
});
