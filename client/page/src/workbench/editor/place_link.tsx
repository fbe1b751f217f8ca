// A file and a line, as a button that opens the file there if it can be written.
import type { Place } from "../api/kinds";
import { describePlace } from "../yaml/source_file";
import { whyUnwritable } from "./read_only";
import type { Editor } from "./use_editor";

export function PlaceLink({ editor, place }: { editor: Editor; place: Place }) {
  const text = describePlace(place);
  if (!editor.disk || whyUnwritable(editor.disk, place.file)) {
    return <code className="editor-place">{text}</code>;
  }
  const open = () => editor.open({ type: "file", place });
  return (
    <button className="editor-place" title="Edit the whole file" onClick={open}>
      {text}
    </button>
  );
}
