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

/** Serves a behaviour. The result names the parts that a draft's problems about `word` are marked on. */
async function serve(path: string, running: string) {
  const game = `game: g\nkinds: { it: ${path} }\nspawn: { kind: it }`;
  const { routes } = await startEditing(folderOf({ "game.yaml": game, [path]: running }));
  const graph = graphOf(await routes.get<Kind>("/rooms/main/kinds/it"), undefined);
  return async (text: string, word: string) => {
    const { problems } = await routes.post<CheckResult>("/files/check", {
      files: [{ path, text }],
    });
    const chosen = problems.filter(({ message }) => message.includes(word));
    expect(chosen).toHaveLength(1);
    const elsewhere = chosen.map((problem) => ({ ...problem, file: "other.yaml" }));
    expect(problemsByPart(graph, elsewhere).size).toBe(0);
    return [...problemsByPart(graph, chosen).keys()].map(describe).join();
  };
}

test("an error is put on the innermost state or transition that is written around it", async () => {
  const marksOf = await serve("it.yaml", behaviour);
  const drafts = ["11", "12", "13", "14", "15", "16", "17"].map((n) => behaviour.replace(n, "zz"));
  drafts.push(behaviour.replace("variables:", "  New: { exit: { set: { n: zz } } }\n$&"));
  const marked = [];
  for (const text of drafts) marked.push(await marksOf(text, "zz"));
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

test("a warning about a state that is an alias is not put on its anchor", async () => {
  const text =
    "behaviour: it\nstates:\n  A: &a\n    transitions: { to: B, after: 1s }\n  B:\n  C: *a";
  const marksOf = await serve("it.yaml", text);
  expect(await marksOf(text, '"C"')).toBe("C");
});

test("an SCXML machine's problems are marked too", async () => {
  const text = `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <state id="Door">
    <state id="Shut"/>
    <transition event="open" cond="true" target="Open"/>
    <state id="Lost"/>
  </state>
  <state id="Open"/>
</scxml>`;
  const marksOf = await serve("it.scxml", text);
  expect(await marksOf(text, 'Lost"')).toBe("Door/Lost");
  expect(await marksOf(text.replace("true", "zz"), "zz")).toBe("Door → Open");
});
