// Random edits of every example, judged by the real compiler. STATECAST_SEEDS asks for more.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse, stringify, type ToStringOptions } from "yaml";
import type { FileText } from "../src/workbench/api/files";
import type { Catalogue, Kind } from "../src/workbench/api/kinds";
import { proposalOf } from "../src/workbench/editor/forms";
import type { Proposal } from "../src/workbench/editor/session";
import { EditError } from "../src/workbench/yaml/edit_error";
import { type Files, SourceFile } from "../src/workbench/yaml/source_file";
import { seeded } from "./canvas_machines";
import { expectOtherLines, ownLines } from "./edit_lines";
import { describeModel, modelOf, randomEdit } from "./edit_model";
import { startEditing, textsIn, withCrlf } from "./editing";
import { folderOf, root } from "./server";

const seeds = Number(process.env.STATECAST_SEEDS ?? 1);
const editsPerRound = 6;

/** `cpp/moths` is missing, since only its own program can compile it. */
const examples = ["starter", "keep", "crowd", "dungeon", "platformer", "village", "cpp/bank"];

/** It has the forms that the examples lack. */
const maze = {
  "game.yaml": "game: maze\nkinds: { rat: rat.yaml, king: king.yaml }\n",
  "king.yaml": `behaviour: king
include: rat.yaml
transitions: { to: Crowned, when: in(Legs/Idle) }
states:
    Crowned:
        transitions:
        - { to: [Legs/Wait, Nose/Idle], after: 1s }
`,
  "rat.yaml": `behaviour: rat
initial: Asleep
states:
  # Both at once.
  Awake:
    parallel: true
    transitions: [{ to: Asleep, event: done.state.Legs }]
    states:
      Legs:
        initial: "Wait"
        states:
          Idle: { transitions: { choose: { Wait: 2, Dead: 1 }, after: 1s } }
          'Wait': # For the nose.
            transitions:
              to: Idle
              after: 1s
              when: in(Nose/Idle)
          Dead: { final: true }
      Nose: { states: { Idle: , Wait: { transitions: [to: Idle] }, Back: { history: deep } } }

  Asleep:
    transitions:
      # It wakes as it was.
      - to: [Legs/Idle, Back]
        after: 2s
`,
};

const restyled = (options: ToStringOptions) => (text: string) =>
  stringify(
    parse(text, (_, value) => (value === "" ? {} : value), { schema: "failsafe" }),
    { schema: "failsafe", ...options },
  );

/** The first two keep the files' own lines, and the first seed takes them by turns. */
const styles = [
  String,
  withCrlf,
  restyled({ indent: 4, indentSeq: false, lineWidth: 30 }),
  restyled({ collectionStyle: "flow" }),
  restyled({ collectionStyle: "flow", lineWidth: 0, flowCollectionPadding: false }),
  restyled({ defaultStringType: "QUOTE_SINGLE" }),
];

/** What a random edit may fairly run into. Malformed YAML and unknown states are not among these. */
const fairRefusal = new RegExp(
  [
    "already has a state|inside itself|already the (first|last)|only one in its list",
    "is still used at|several targets|nothing can be moved there|no name for its state|hides it",
    "would no longer mean the state|also means the state|comments would be lost",
    "error in .*(a final state|a history|never be taken|for ever|different regions|must name a state)",
    "error in .*(event|nothing is named|has no variable|predict|is already a state here)",
  ].join("|"),
);

const textsOf = (files: Files, style: (text: string) => string = String) =>
  [...files.values()].map(({ text }) => style(text));

/** The same proposal, which also checks that the other line endings give the same lines. */
function withBothEndings(propose: Proposal): Proposal {
  const flip = (text: string) => (text.includes("\r") ? plain(text) : withCrlf(text));
  return (files, references) => {
    const edited = propose(files, references);
    const twins = [...files].map(
      ([path, { text }]) => [path, new SourceFile(path, flip(text))] as const,
    );
    expect(textsOf(propose(new Map(twins), references).files)).toEqual(textsOf(edited.files, flip));
    return edited;
  };
}

const plain = (text = "") => text.replace(/^\uFEFF|\r/g, "");
const commentsIn = (text = "") => (text.match(/(?<=\s)# .*/g) ?? []).sort();

type Served = Awaited<ReturnType<typeof startEditing>> & { readonly folder: string };

const fetchKind = ({ routes }: Served, name: string) =>
  routes.get<Kind>(`/rooms/main/kinds/${name}`);

/** Edits one kind, compares it with the model, and undoes it all. Gives how many edits were made. */
async function playRound(game: Served, kind: Kind, seed: number, style: number): Promise<number> {
  const { folder, session, routes } = game;
  const random = seeded(seed);
  const model = modelOf(kind);
  const versions = [textsIn(folder)];
  let note = `seed ${seed}, ${kind.name}, style ${style}`;

  for (let tries = 0; tries < editsPerRound; tries++) {
    const { edit, apply } = randomEdit(model, random);
    note += `\n${JSON.stringify(edit)}`;
    const { files } = await session.refresh();
    const step = await session
      .edit(edit.type, files, withBothEndings(proposalOf(kind.file, edit)))
      .then(
        (done) => (apply(), done),
        (error: unknown) => {
          if (!(error instanceof EditError)) throw new Error(note, { cause: error });
          expect(error.message, note).toMatch(fairRefusal);
        },
      );
    const after = textsIn(folder);
    if (step) versions.push(after);
    else expect(after, note).toEqual(versions.at(-1));
    for (const { path, text } of step?.before ?? []) {
      if (style < 2)
        expectOtherLines(text, after[path] ?? "", ownLines(files, kind, edit, path), note);
      if (edit.type === "delete" || edit.type === "set-keys") continue;
      expect(commentsIn(after[path]), note).toEqual(commentsIn(text));
    }
  }

  for (const path of new Set(
    [...kind.states, ...kind.transitions].map(({ place }) => place.file),
  )) {
    const running = () => routes.get<FileText>(`/rooms/main/source?path=${path}`);
    const text = plain(versions.at(-1)?.[path]);
    await expect.poll(running, { interval: 20 }).toEqual({ path, text });
  }
  expect(describeModel(modelOf(await fetchKind(game, kind.name))), note).toEqual(
    describeModel(model),
  );
  for (const version of versions.slice(0, -1).reverse()) {
    await session.undo();
    expect(textsIn(folder), note).toEqual(version);
  }
  return versions.length - 1;
}

async function editGame(folder: string, number: number, rounds: number): Promise<void> {
  const original = Object.entries(textsIn(folder));
  const game = { folder, ...(await startEditing(folder)) };
  const { kinds } = await game.routes.get<Catalogue>("/rooms/main/kinds");
  const all = await Promise.all(kinds.map(({ name }) => fetchKind(game, name)));
  const oneForEachFile = [...new Map(all.map((kind) => [kind.file, kind])).values()];
  let made = 0;
  for (let round = 0; round < rounds; round++) {
    for (const [index, kind] of oneForEachFile.entries()) {
      const style = round === 0 ? index % 2 : (round + index) % styles.length;
      for (const [path, text] of original.filter(([, each]) => /^behaviour:/m.test(each))) {
        writeFileSync(join(folder, path), styles[style]?.(text) ?? text);
      }
      made += await playRound(game, kind, 1000 * round + 50 * number + index, style);
    }
  }
  // Refusing everything would pass the other checks.
  expect(made).toBeGreaterThanOrEqual(0.3 * rounds * oneForEachFile.length * editsPerRound);
}

test(
  "random edits give the intended machine, leave the other lines alone, and undo to the same bytes",
  { timeout: 180_000 * seeds },
  async () => {
    const copies = examples.map((example) => {
      const folder = folderOf();
      cpSync(join(root, "examples", example), folder, { recursive: true });
      return folder;
    });
    // Much of the time goes on waiting for reloads, so the games run side by side.
    await Promise.all([
      ...copies.map((folder, number) => editGame(folder, number, seeds)),
      editGame(folderOf(maze), examples.length, styles.length * seeds),
    ]);
  },
);
