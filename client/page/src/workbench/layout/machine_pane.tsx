// The middle pane: the chosen kind's machine on the canvas, and why the last reload failed.
import { useMemo } from "react";
import { lastTaken } from "../account/past";
import type { FileError } from "../api/room";
import { MachineCanvas } from "../canvas";
import { type Editor, EditorToolbar } from "../editor";
import type { Selection } from "../selection";
import type { Session } from "../session/session";
import type { Snapshot } from "../session/snapshot";

function ReloadErrors({ errors }: { errors: readonly FileError[] }) {
  return (
    <div className="reload-errors" role="alert" aria-label="Reload errors">
      <p>
        <b>The game was not reloaded.</b> The last good version plays on.
      </p>
      <ul>
        {errors.map(({ file, line, message }, index) => (
          <li key={index}>
            <code>{line > 0 ? `${file}:${line}` : file}</code> <span>{message}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** It removes those that the canvas marks there, or else adds one for the chosen entity or kind. */
function toggleBreakpoint(session: Session, selection: Selection): void {
  const { status, kind, details } = session.state.snapshot ?? {};
  if (!status || !kind || "layer" in selection) return;
  const on = selection.type;
  const what = selection.type === "state" ? selection.path : selection.id;
  const marked = status.breakpoints.filter(
    (each) =>
      each.kind === kind.name &&
      [0, details?.id].includes(each.entity) &&
      each.on === on &&
      each.what === what,
  );
  const scope = details ? { entity: details.id } : { kind: kind.name };
  void session.command((api) =>
    marked.length > 0
      ? Promise.all(marked.map(({ id }) => api.removeBreakpoint(id)))
      : api.addBreakpoint({ ...scope, on, what }),
  );
}

interface Props {
  readonly session: Session;
  readonly snapshot: Snapshot;
  readonly editor: Editor;
  readonly selection: Selection | undefined;
  readonly onSelect: (selection: Selection | undefined) => void;
}

export function MachinePane({ session, snapshot, editor, selection, onSelect }: Props) {
  const { status, kind, details, history } = snapshot;
  const taken = useMemo(
    () => (kind ? lastTaken(history?.entries ?? [], kind) : []),
    [history, kind],
  );
  const target = status.replay ? undefined : details?.id;
  const force = useMemo(
    () =>
      target === undefined
        ? undefined
        : (path: string) => void session.order((api) => api.force(target, path)),
    [session, target],
  );
  return (
    <section className="pane machine" aria-label="Machine">
      <header className="pane-bar">
        <h2>{kind?.file ?? "Machine"}</h2>
        <EditorToolbar editor={editor} />
      </header>
      {status.errors.length > 0 && <ReloadErrors errors={status.errors} />}
      <div className="canvas-slot">
        {kind && (
          <MachineCanvas
            {...{ kind, details, selection, onSelect }}
            lastTaken={taken}
            breakpoints={status.breakpoints}
            problems={editor.problems}
            editing={editor.editing}
            onToggleBreakpoint={(toggled) => toggleBreakpoint(session, toggled)}
            onForce={force}
          />
        )}
      </div>
    </section>
  );
}
