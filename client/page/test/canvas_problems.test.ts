// Which part of the canvas an error is marked on, with the places that the real server gives.
import { expect, test } from "vitest";
import type { CheckResult } from "../src/workbench/api/files";
import type { Kind } from "../src/workbench/api/kinds";
import { describe } from "../src/workbench/canvas/model/graph";
import { problemsByPart } from "../src/workbench/canvas/model/problems";
import { graphOf } from "../src/workbench/canvas/model/read_graph";
import { startEditing } from "./editing";
import { folderOf } from "./server";

const behaviour = `
behaviour: it
states:
  Awake:
    states:
      Idle:
        transitions:
          - { to: Busy, when: n > 11 }
          - to: Asleep
            when: n > 12
        enter:
          - set: { n: 13 }
      Busy: { transitions: { to: Idle, when: n > 14 }, exit: { set: { n: 15 } } }
    exit: { set: { n: 16 } }
  Asleep:
variables:
  n: { type: int, initial: 17 }
`;

test("an error is put on the innermost state or transition that is written around it", async () => {
  const game = "game: g\nkinds: { it: it.yaml }\nspawn: { kind: it }";
  const { routes } = await startEditing(folderOf({ "game.yaml": game, "it.yaml": behaviour }));
  const graph = graphOf(await routes.get<Kind>("/rooms/main/kinds/it"), undefined);
  const drafts = ["11", "12", "13", "14", "15", "16", "17"].map((n) => behaviour.replace(n, "zz"));
  drafts.push(behaviour.replace("variables:", "  New: { exit: { set: { n: zz } } }\n$&"));
  const marked = [];
  for (const text of drafts) {
    const files = [{ path: "it.yaml", text }];
    const { problems } = await routes.post<CheckResult>("/files/check", { files });
    const errors = problems.filter(({ message }) => message.includes("zz"));
    expect(errors).toHaveLength(1);
    marked.push([...problemsByPart(graph, errors).keys()].map(describe).join());
  }
  expect(marked).toEqual([
    "Idle → Busy",
    "Idle → Asleep",
    "Awake/Idle",
    "Busy → Idle",
    "Awake/Busy",
    "Awake",
    "",
    "",
  ]);
});
