// The pane of lists: the room's entities, its breakpoints, and the problems in the game's files.
import { useState } from "react";
import { type Editor, ProblemList } from "../editor";
import { Tabs } from "../layout/tabs";
import type { Session } from "../session/session";
import type { Snapshot } from "../session/snapshot";
import { BreakpointList } from "./breakpoint_list";
import { EntityList } from "./entity_list";

export function ListsPane(props: { session: Session; snapshot: Snapshot; editor: Editor }) {
  const { editor, ...room } = props;
  const { breakpoints, errors } = room.snapshot.status;
  const [tab, setTab] = useState("Entities");
  const hasErrors = errors.length > 0 || editor.problems.some((p) => p.severity === "error");
  return (
    <section className="pane lists" aria-label="Lists">
      <Tabs
        label="Lists"
        open={tab}
        onOpen={setTab}
        tabs={[
          { name: "Entities", content: <EntityList {...room} /> },
          { name: "Breakpoints", content: <BreakpointList {...room} />, count: breakpoints.length },
          {
            name: "Problems",
            content: (
              <div className="remark">
                <ProblemList editor={editor} />
              </div>
            ),
            count: editor.problems.length,
            tone: hasErrors ? "danger" : "warning",
          },
        ]}
      />
    </section>
  );
}
