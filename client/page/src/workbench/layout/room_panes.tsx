// The panes that show a room. They share what is selected, and the editor.
import { useCallback, useEffect, useState } from "react";
import { AccountPane, type AccountTab } from "../account/account_pane";
import { SelectionPanel, useEditor } from "../editor";
import { ListsPane } from "../lists/lists_pane";
import type { Selection } from "../selection";
import type { Session } from "../session/session";
import type { Snapshot } from "../session/snapshot";
import { Transport } from "../transport/transport";
import { MachinePane } from "./machine_pane";

export function RoomPanes({ session, snapshot }: { session: Session; snapshot: Snapshot }) {
  const { api, status, kind } = snapshot;
  const [selected, setSelected] = useState<{ kind?: string; selection?: Selection }>({});
  const selection = selected.kind === kind?.name ? selected.selection : undefined;
  /** The source covers the user's own tab for as long as there is a reason to show it. */
  const [ownTab, setOwnTab] = useState<AccountTab>("Now");
  const [showsSource, setShowsSource] = useState(false);

  const select = useCallback(
    (selection: Selection | undefined) => {
      setSelected({ kind: session.state.snapshot?.kind?.name, selection });
      setShowsSource(selection !== undefined);
    },
    [session],
  );
  // A reload, like an order, waits for a tick.
  const onSaved = useCallback(() => void session.order(() => Promise.resolve()), [session]);
  const editor = useEditor({
    admin: session.admin,
    room: api.name,
    kind,
    isReplay: status.replay !== null,
    onSelect: select,
    onSaved,
  });
  useEffect(() => {
    if (editor.isOpen) setShowsSource(true);
  }, [editor.isOpen]);
  useEffect(() => setShowsSource(false), [kind?.name]);

  const room = { session, snapshot };
  return (
    <>
      <ListsPane {...room} editor={editor} />
      <MachinePane {...room} editor={editor} selection={selection} onSelect={select} />
      <AccountPane
        {...room}
        source={kind && <SelectionPanel editor={editor} kind={kind} selection={selection} />}
        tab={showsSource ? "Source" : ownTab}
        onTab={(tab) => {
          setOwnTab(tab);
          setShowsSource(false);
        }}
        onSelect={select}
      />
      <Transport {...room} />
    </>
  );
}
