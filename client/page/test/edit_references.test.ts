// How edits treat the references to states and other people's changes, against the real server.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { proposalOf } from "../src/workbench/editor/forms";
import type { Edit } from "../src/workbench/yaml/edit";
import { startEditing, type Texts, textsIn, withCrlf } from "./editing";
import { folderOf } from "./server";

const game = `game: yard
level: { width: 20, depth: 20 }
room: room.yaml
kinds: { dog: dog.yaml, pup: pup.yaml, cat: cat.yaml }
`;

const yard = {
  "game.yaml": game,
  "room.yaml": "behaviour: room\nstates: { Day: { transitions: [] } }\n",
  "pup.yaml": "behaviour: pup\ninclude: dog.yaml\ntransitions:\n  - { to: Chase, event: ball }\n",
  "cat.yaml": `behaviour: cat
variables: { foe: entity }
states:
  Nap: { transitions: { to: Flee, when: in(foe.Chase) and in(room.Day) } }
  Flee: { transitions: [] }
`,
  "body.yaml": `animator: body
parameters:
  Running: { type: bool, follows: in(Chase) }
clips: { Stand: { length: 1s } }
layers: { Base: { states: { Stand: { clip: Stand } } } }
`,
  "dog.yaml": `behaviour: dog
animator: body.yaml
initial: Rest
states:
  Hunt:
    initial: Chase
    transitions:
      - { to: Rest, event: done.state.Hunt }
    states:
      Sniff:
        transitions:
          - { choose: { Chase: 3, Caught: 1 }, after: 1s }
      Chase:
        transitions:
          - to: Caught
            when: >
              in(Hunt/Chase) and
              elapsed > 1
      Caught: { final: true }
  Rest:
    transitions:
      - { to: Sniff, after: 1s } # Chase comes later.
`,
};

async function startYard(changes: Texts = {}) {
  const folder = folderOf({ ...yard, ...changes });
  const before = textsIn(folder);
  /** The lines that each changed file has gained, and with a "-" those that it has lost. */
  const changedLines = () =>
    Object.entries(textsIn(folder)).flatMap(([path, text]) => {
      const [old, now] = [before[path]?.split("\n") ?? [], text.split("\n")];
      const lost = old.filter((line) => !now.includes(line)).map((line) => `-${line.trim()}`);
      const gained = now.filter((line) => !old.includes(line)).map((line) => line.trim());
      return (gained.length < lost.length ? [...lost, ...gained] : gained).map(
        (l) => `${path} ${l}`,
      );
    });
  return { folder, changedLines, ...(await startEditing(folder)) };
}

const rename = (path: string, name: string): Edit => ({ type: "rename-state", path, name });
const remove = (path: string): Edit => ({ type: "delete", subject: { type: "state", path } });

test("a rename rewrites each reference in each file, with the quotes that its place needs", async () => {
  const { edit, changedLines, session } = await startYard();
  await edit("dog.yaml", rename("Hunt/Chase", "Run, run"));
  expect(changedLines()).toEqual([
    'body.yaml Running: { type: bool, follows: "in(`Run, run`)" }',
    'cat.yaml Nap: { transitions: { to: Flee, when: "in(`foe.Run, run`) and in(room.Day)" } }',
    "dog.yaml initial: Run, run",
    'dog.yaml - { choose: { "Run, run": 3, Caught: 1 }, after: 1s }',
    "dog.yaml Run, run:",
    "dog.yaml in(Hunt/`Run, run`) and",
    'pup.yaml - { to: "Run, run", event: ball }',
  ]);
  await session.undo();
  expect(changedLines()).toEqual([]);

  await edit("dog.yaml", rename("Hunt", "Work"));
  await edit("room.yaml", rename("Day", "Noon"));
  expect(changedLines()).toEqual([
    "cat.yaml Nap: { transitions: { to: Flee, when: in(foe.Chase) and in(room.Noon) } }",
    "dog.yaml Work:",
    "dog.yaml - { to: Rest, event: done.state.Work }",
    "dog.yaml in(Work/Chase) and",
    "room.yaml states: { Noon: { transitions: [] } }",
  ]);
});

test("a new namesake takes no reference from the state that it meant", async () => {
  const { edit, changedLines } = await startYard();
  await edit("dog.yaml", { type: "add-state", parent: "Rest", name: "Sniff" });
  expect(changedLines()).toContain("dog.yaml - { to: Hunt/Sniff, after: 1s } # Chase comes later.");
  await expect(
    edit("dog.yaml", { type: "add-state", parent: "Hunt", name: "Rest" }),
  ).rejects.toThrow('"Rest" at dog.yaml:8 would have no name for its state');
  const text = "Caught: { final: true }\nRest: {}";
  const subject = { type: "state", path: "Hunt/Caught" } as const;
  await expect(edit("dog.yaml", { type: "set-source", subject, text })).rejects.toThrow(
    '"Rest" in dog.yaml would no longer mean the state at dog.yaml:20',
  );
});

test("a moved state's paths follow it, and its old parent no longer starts in it", async () => {
  const { edit, folder } = await startYard();
  await edit("dog.yaml", { type: "move-state", path: "Hunt/Chase", parent: "Rest" });
  const text = textsIn(folder)["dog.yaml"];
  expect(text).toContain("in(Rest/Chase) and");
  expect(text).not.toContain("initial: Chase");
});

test("deleting a state deletes what leads only to it, unless a condition reads it", async () => {
  const { edit, changedLines } = await startYard();
  await expect(edit("dog.yaml", remove("Hunt/Chase"))).rejects.toThrow(
    '"Chase" is still used at body.yaml:3',
  );
  expect(changedLines()).toEqual([]);
  await edit("dog.yaml", remove("Hunt/Caught"));
  expect(changedLines()).toEqual([
    "dog.yaml -- { choose: { Chase: 3, Caught: 1 }, after: 1s }",
    "dog.yaml -Chase:",
    "dog.yaml -- to: Caught",
    "dog.yaml -when: >",
    "dog.yaml -in(Hunt/Chase) and",
    "dog.yaml -elapsed > 1",
    "dog.yaml -Caught: { final: true }",
    "dog.yaml - { choose: { Chase: 3 }, after: 1s }",
    "dog.yaml Chase: {}",
  ]);
});

test("a name that another kind shares is not rewritten for just one of them", async () => {
  const cat = `${yard["cat.yaml"]}  Chase: { transitions: [] }\n`;
  const { edit, changedLines } = await startYard({ "cat.yaml": cat });
  await expect(edit("dog.yaml", rename("Hunt/Chase", "Run"))).rejects.toThrow(
    '"Chase" in cat.yaml would no longer mean the state at cat.yaml:6',
  );
  expect(changedLines()).toEqual([]);
});

const napping = {
  "nap.yaml": `behaviour: nap
states:
  Doze: { transitions: { to: Snore, after: 1s } }
  Snore: { transitions: { to: Awake, after: 1s } }
`,
  "room.yaml": `behaviour: room
states:
  Day: { transitions: { to: Night, after: 1s } }
  Night: { include: nap.yaml }
  Awake: { transitions: [] }
`,
};

test("deleting a state takes no transition from another kind that shares the file", async () => {
  const cat = `${yard["cat.yaml"]}  Bed: { include: nap.yaml }\n  Awake: { transitions: [] }\n`;
  const { edit, changedLines } = await startYard({ ...napping, "cat.yaml": cat });
  await expect(edit("room.yaml", remove("Awake"))).rejects.toThrow(
    '"Awake" at nap.yaml:4 also means the state at cat.yaml:7',
  );
  expect(changedLines()).toEqual([]);
});

test("a state can be deleted, or lose its include, though the included file has references", async () => {
  const { edit, session, folder } = await startYard(napping);
  const subject = { type: "state", path: "Night" } as const;
  await edit("room.yaml", { type: "set-keys", subject, values: { include: "" } });
  expect(textsIn(folder)["room.yaml"]).toContain("Night: {}");
  await session.undo();
  await edit("room.yaml", remove("Night"));
  expect(textsIn(folder)["room.yaml"]).not.toContain("Night");
  expect(textsIn(folder)["nap.yaml"]).toBe(napping["nap.yaml"]);
});

test("a state takes any name, and its references are found past any characters", async () => {
  const room =
    withCrlf(`{ states: { "é😀😀😀😀😀😀": { transitions: { to: Day, after: 1s } }, Day: {},
  "😀😀😀😀😀😀": { transitions: { when: in(Day), to: Day } } }, behaviour: room }
`);
  const { edit, folder } = await startYard({ "room.yaml": room });
  const names = ["Day", "true", "1", "a: b", "__proto__", "null", "it's #1", "😀", "Day"];
  for (const [index, name] of names.slice(1).entries()) {
    await edit("room.yaml", rename(names[index] ?? "", name));
  }
  expect(textsIn(folder)["room.yaml"]?.replaceAll('"', "")).toBe(room.replaceAll('"', ""));
});

test("neither an edit nor an undo goes over a change from another editor", async () => {
  const { edit, session, folder } = await startYard();
  await edit("dog.yaml", rename("Rest", "Sleep"));
  const { files } = await session.refresh();
  const theirs = `${textsIn(folder)["dog.yaml"] ?? ""}# Theirs.\n`;

  // The other editor saves at the last moment, after the session has looked.
  const late = session.edit("Rename", files, (seen, references) => {
    writeFileSync(join(folder, "dog.yaml"), theirs);
    return proposalOf("dog.yaml", rename("Sleep", "Doze"))(seen, references);
  });
  await expect(late).rejects.toThrow("changed meanwhile");
  await expect(session.undo()).rejects.toThrow("dog.yaml has been changed in another editor");
  expect(textsIn(folder)["dog.yaml"]).toBe(theirs);
});

test("an undo that another file has come to depend on is refused", async () => {
  const { edit, session, folder } = await startYard();
  await edit("dog.yaml", { type: "add-state", parent: "", name: "Beg" });
  writeFileSync(join(folder, "pup.yaml"), yard["pup.yaml"].replace("Chase", "Beg"));
  await expect(session.undo()).rejects.toThrow('error in pup.yaml: no state named "Beg"');
});
