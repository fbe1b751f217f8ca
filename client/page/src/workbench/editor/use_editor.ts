// The state of editing that the canvas, the panel and the toolbar share.
import { useCallback, useEffect, useMemo, useState } from "react";
import { type Admin, ApiError, explain } from "../api/admin";
import type { Problem } from "../api/files";
import type { Kind, Place } from "../api/kinds";
import type { Selection } from "../selection";
import { useStore } from "../session/store";
import type { StructuralEdit } from "../yaml/edit";
import { EditError } from "../yaml/edit_error";
import { Outline } from "../yaml/outline";
import type { CanvasEditing } from "./canvas_editing";
import { labelOf, subjectAfter, valuesTowards } from "./commands";
import { type Disk, errorsIn } from "./disk";
import { Drafts } from "./drafts";
import { newTransitionForm, proposalOf } from "./forms";
import { whyReadOnly } from "./read_only";
import { assertShown, stepToReload } from "./running_game";
import { EditSession, type Step } from "./session";

export interface EditorOptions {
  readonly admin: Admin;
  readonly room: string;
  readonly kind: Kind | undefined;
  readonly isReplay: boolean;
  readonly onSelect: (selection: Selection | undefined) => void;
  /** Files were written while the room is paused, so it needs a tick to load them. */
  readonly onSaved: () => void;
}

/** What the panel shows in place of the selection. */
export type Opened =
  | { readonly type: "new-transition"; readonly source: string }
  | { readonly type: "file"; readonly place: Place };

export interface Outcome {
  readonly text: string;
  readonly isRefusal: boolean;
}

/** Resolves to whether the files are now as asked. */
type Perform = (verb: string, task: () => Promise<Step | undefined>) => Promise<boolean>;

export interface Editor extends Pick<EditorOptions, "admin" | "room" | "onSelect"> {
  /** Undefined while nothing can be edited. */
  readonly editing: CanvasEditing | undefined;
  readonly problems: readonly Problem[];
  /** The panel has something to show other than the selection. */
  readonly isOpen: boolean;

  readonly session: EditSession;
  readonly drafts: Drafts;
  /** Undefined unless files can be written. */
  readonly disk: Disk | undefined;
  /** The kind's behaviour on that disk, which may be ahead of the running game. */
  readonly outline: Outline | undefined;
  /** Why no file can be written. */
  readonly readOnly: string | undefined;
  readonly opened: Opened | undefined;
  readonly outcome: Outcome | undefined;
  readonly open: (opened: Opened | undefined) => void;
  readonly perform: Perform;
  readonly edit: (edit: StructuralEdit) => Promise<boolean>;
}

/** Milliseconds between looks at the files. */
const pollInterval = { writable: 300, readOnly: 3000 };
const noProblems: readonly Problem[] = [];

/** Drafts and the history of edits last while the user goes from room to room. */
const workspaces = new WeakMap<Admin, { session: EditSession; drafts: Drafts }>();

function workspaceOf(admin: Admin) {
  const found = workspaces.get(admin) ?? { session: new EditSession(admin), drafts: new Drafts() };
  workspaces.set(admin, found);
  return found;
}

/** Gives why the files cannot be read, if they cannot. */
function usePolling(session: EditSession, isOn: boolean): string | undefined {
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    if (!isOn) return;
    let timer: number | undefined;
    let isStopped = false;
    const poll = async () => {
      let interval = pollInterval.readOnly;
      try {
        if (!(await session.refresh()).list.read_only) interval = pollInterval.writable;
        setFailure(undefined);
      } catch (error) {
        // After other failures the last files stay in view, with whatever is being typed.
        if (error instanceof ApiError && error.status < 500) setFailure(explain(error));
      }
      if (!isStopped) timer = window.setTimeout(() => void poll(), interval);
    };
    void poll();
    return () => {
      isStopped = true;
      clearTimeout(timer);
    };
  }, [session, isOn]);
  return failure;
}

export function useEditor(options: EditorOptions): Editor {
  const { admin, room, kind, isReplay, onSelect, onSaved } = options;
  const { session, drafts } = workspaceOf(admin);
  const failure = usePolling(session, !isReplay);
  const latest = useStore(session).disk;
  const [opened, open] = useState<Opened>();
  const [outcome, setOutcome] = useState<Outcome>();

  const readOnly = isReplay
    ? "a replay cannot be edited"
    : (failure ?? (latest?.list.read_only === "" ? undefined : latest?.list.read_only));
  const disk = readOnly === undefined ? latest : undefined;
  const [files, rootFile] = [disk?.files, kind?.file];
  const outline = useMemo(
    () => (files && rootFile !== undefined ? new Outline(files, rootFile) : undefined),
    [files, rootFile],
  );

  const afterSaving = useCallback(
    ({ after: [file] }: Step) => {
      const { disk: saved } = session.state;
      if (!file || !saved || errorsIn(saved.list.problems).length > 0) return;
      const isLatest = () => session.state.disk?.files === saved.files;
      // If a request fails, the user can still step the room.
      stepToReload(admin, room, file, onSaved, isLatest).catch(() => undefined);
    },
    [admin, room, session, onSaved],
  );

  const perform = useCallback<Perform>(
    async (verb, task) => {
      try {
        const step = await task();
        if (step) setOutcome({ text: `${verb}: ${step.label}`, isRefusal: false });
        if (step) afterSaving(step);
        return true;
      } catch (error) {
        const text = error instanceof EditError ? error.message : explain(error);
        setOutcome({ text: `Not ${verb.toLowerCase()}. ${text}`, isRefusal: true });
        return false;
      }
    },
    [afterSaving],
  );

  const edit = useCallback(
    (asked: StructuralEdit, precondition?: () => Promise<void>) =>
      perform("Saved", async () => {
        if (!files || !outline) throw new EditError("The files cannot be written.");
        await precondition?.();
        const step = await session.edit(labelOf(asked), files, proposalOf(outline.rootFile, asked));
        onSelect(subjectAfter(outline, asked));
        return step;
      }),
    [perform, session, files, outline, onSelect],
  );

  const editing = useMemo((): CanvasEditing | undefined => {
    if (!disk || !outline || !kind) return undefined;
    const ifShown = (id: string) => () => assertShown(admin, room, kind, outline, id);
    return {
      whyReadOnly: (selection) => whyReadOnly(disk, outline, kind, selection),
      addState: (parent, name) => edit({ type: "add-state", parent, name }),
      renameState: (path, name) => edit({ type: "rename-state", path, name }),
      moveState: (path, parent) => edit({ type: "move-state", path, parent }),
      addTransition(source, target) {
        if (!outline.states.has(source)) return;
        const { id, title } = newTransitionForm(outline, source);
        const typed = { ...drafts.get(id)?.typed, ...valuesTowards(outline, source, target) };
        drafts.put(id, { title, base: {}, typed });
        open({ type: "new-transition", source });
      },
      reconnectTransition: (id, ends) =>
        edit({ type: "reconnect-transition", id, ends }, ifShown(id)),
      async remove(subject) {
        if (subject.type === "state") return edit({ type: "delete", subject });
        return (
          subject.type === "transition" && edit({ type: "delete", subject }, ifShown(subject.id))
        );
      },
    };
  }, [admin, room, kind, disk, outline, drafts, edit]);

  const problems = (isReplay ? undefined : latest?.list.problems) ?? noProblems;
  return useMemo(() => {
    const state = { problems, disk, outline, readOnly, opened, outcome, isOpen: !!opened };
    return { ...state, admin, room, session, drafts, editing, onSelect, open, perform, edit };
  }, [
    problems,
    disk,
    outline,
    readOnly,
    opened,
    outcome,
    admin,
    room,
    session,
    drafts,
    editing,
    onSelect,
    perform,
    edit,
  ]);
}
