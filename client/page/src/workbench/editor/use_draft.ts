// Typing into a form: its draft, the server's problems with that draft, and applying it.
import { useEffect, useLayoutEffect, useMemo, useState } from "react";
import { explain } from "../api/admin";
import type { Problem } from "../api/files";
import { useStore } from "../session/store";
import { EditError, ValueError } from "../yaml/edit_error";
import type { Values } from "../yaml/keys";
import { describePlace, type Files } from "../yaml/source_file";
import type { Mark } from "./code_field";
import type { Disk } from "./disk";
import type { Draft } from "./drafts";
import type { Form } from "./forms";
import type { EditSession } from "./session";
import type { Editor } from "./use_editor";

/** A problem, and the key whose text it is in. One with no key is about the form as a whole. */
export interface Finding extends Mark {
  readonly key: string | undefined;
}

/** Milliseconds from the last key press to the check. */
const typingPause = 200;

function findingsOf(form: Form, files: Files, shown: Values, problems: readonly Problem[]) {
  return problems.flatMap(({ severity, message, ...place }): Finding[] => {
    const spot = form.locate(files, shown, place);
    return spot ? [{ ...spot, severity, message }] : [];
  });
}

async function checkDraft(session: EditSession, disk: Disk, form: Form, typed: Values) {
  const shown = { ...form.values, ...typed };
  try {
    const { files } = form.propose(typed)(disk.files, []);
    const { problems } = await session.check(disk.files, files);
    // A problem that the draft causes somewhere else is shown too.
    const elsewhere = problems
      .filter((problem) => !form.locate(files, shown, problem))
      .filter(({ message }) => disk.list.problems.every((known) => known.message !== message))
      .map(({ severity, message, ...place }) => {
        return {
          key: undefined,
          offset: 0,
          severity,
          message: `${describePlace(place)}: ${message}`,
        };
      });
    return [...findingsOf(form, files, shown, problems), ...elsewhere];
  } catch (error) {
    const { key, offset } = error instanceof ValueError ? error : { key: undefined, offset: 0 };
    const message = error instanceof EditError ? error.message : explain(error);
    return [{ key, offset, severity: "error", message } satisfies Finding];
  }
}

/** The keys that have changed in the files since the draft was begun, in a way that matters to it. */
function conflictsOf(form: Form, { base, typed }: Draft): string[] {
  const keys = Object.keys(form.merges ? typed : { ...base, ...form.values });
  return keys.filter((key) => (base[key] ?? "") !== (form.values[key] ?? ""));
}

export type DraftState = ReturnType<typeof useDraft>;

export function useDraft(editor: Editor, disk: Disk, form: Form, onApplied?: () => void) {
  const { session, drafts, perform } = editor;
  const draft = useStore(drafts).all.get(form.id);
  const [checked, setChecked] = useState<readonly Finding[]>();
  const [isApplying, setApplying] = useState(false);

  useLayoutEffect(() => drafts.show(form.id), [drafts, form.id]);
  useEffect(() => {
    if (!draft) return setChecked(undefined);
    let isWanted = true;
    const timer = setTimeout(() => {
      void checkDraft(session, disk, form, draft.typed).then(
        (found) => isWanted && setChecked(found),
      );
    }, typingPause);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [session, disk, form, draft]);

  const onDisk = useMemo(
    () => findingsOf(form, disk.files, form.values, disk.list.problems),
    [disk, form],
  );
  const conflicts = draft && !isApplying ? conflictsOf(form, draft) : [];
  const put = (base: Values, typed: Values) =>
    drafts.put(form.id, { title: form.title, list: form.list, base, typed });

  const apply = async () => {
    if (!draft || isApplying || conflicts.length > 0) return;
    setApplying(true);
    const proposal = form.propose(draft.typed);
    const isDone = await drafts.apply(form.id, () =>
      perform("Saved", () => session.edit(form.label, disk.files, proposal)),
    );
    setApplying(false);
    if (!isDone) return;
    // What was typed during the write is a draft of the next edit.
    const base = { ...draft.base, ...draft.typed };
    const typed = drafts.get(form.id)?.typed ?? {};
    if (onApplied) drafts.discard(form.id);
    else put(base, typed);
    onApplied?.();
  };

  return {
    shown: {
      ...(conflicts.length > 0 && !form.merges ? draft?.base : form.values),
      ...draft?.typed,
    },
    findings: (draft && checked) ?? onDisk,
    isDirty: draft !== undefined,
    isApplying,
    conflicts,
    set(key: string, text: string) {
      const { base = form.values, typed = {} } = drafts.get(form.id) ?? {};
      // A key that is only now typed into starts from what the files have now.
      const isFresh = form.merges && !(key in typed);
      put(isFresh ? { ...base, [key]: form.values[key] ?? "" } : base, { ...typed, [key]: text });
    },
    apply: () => void apply(),
    discard: () => drafts.discard(form.id),
    keepMine: () => put(form.values, draft?.typed ?? {}),
  };
}
