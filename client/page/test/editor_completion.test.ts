// What is suggested while typing, with the real server's schema and names.
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Names } from "../src/workbench/api/files";
import { completeExpression, completeYaml } from "../src/workbench/editor/completion";
import { keysForm, sourceForm } from "../src/workbench/editor/forms";
import type { Schema } from "../src/workbench/editor/schema";
import type { Values } from "../src/workbench/yaml/keys";
import { Outline } from "../src/workbench/yaml/outline";
import { startEditing, textsIn } from "./editing";
import { folderOf, root } from "./server";

async function startStarter() {
  const editing = await startEditing(folderOf(textsIn(join(root, "examples/starter"))));
  const { files } = await editing.session.refresh();
  return { ...editing, files, outline: new Outline(files, "guard.yaml") };
}

test("suggestions suit the place of the cursor, even in YAML that is not finished", async () => {
  const { routes, outline } = await startStarter();
  const schema = await routes.get<Schema>("/files/schema");
  const names = await routes.get<Names>("/files/names?kind=guard");
  const vocabulary = { schema, names, outline, scope: "Patrol" };
  const suggest = (before: string) => {
    const { replaces, options } = completeYaml(vocabulary, ["behaviour", "states"], before);
    return [before.slice(before.length - replaces), ...options.map(({ label }) => label)];
  };

  const expected: Record<string, [typed: string, wanted: string, unwanted: string]> = {
    "A:\n  do:\n    wait: 1s\n  min_": ["min_", "min_time", "wait"],
    "A:\n  do: { fl": ["fl", "flee", "enter"],
    "A:\n  do: { flee: { from: target.position, sp": ["sp", "speed", "flee"],
    "A:\n  do: { flee: { speed: 2 * run_": ["run_", "run_speed", "distance:"],
    "A:\n  enter:\n    - remove\n    - se": ["se", "send", "flee"],
    "A:\n  enter:\n  - send:\n      event: h": ["h", "hurt", "health"],
    "A:\n  rates: { ": ["", "health", "run_speed"],
    "A:\n  transitions:\n    - { to: Ch": ["Ch", "Chase", "health"],
    "A:\n  transitions:\n    - to: Chase\n      wh": ["wh", "when", "Chase"],
    'A:\n  transitions: [{ when: "min(1, 2) < target.d': ["target.d", "target.distance", "when"],
    "A:\n  transitions: { choose: { Chase: 1, ": ["", "Dead", "when"],
    "A:\n  history: ": ["", "deep", "true"],
    "A:\n  blocks: ": ["", "true", "deep"],
  };
  for (const [before, [typed, wanted, unwanted]] of Object.entries(expected)) {
    const [replaced, ...labels] = suggest(before);
    expect([replaced, labels.includes(wanted), labels.includes(unwanted)], before).toEqual([
      typed,
      true,
      false,
    ]);
  }
  expect(suggest("A: # do: { fl")).toEqual([""]);
  const states = completeExpression(vocabulary, "health < 1 and in(").options;
  expect(states.map(({ label }) => label)).toEqual(["Patrol", "Chase", "Dead"]);
});

test("an error is found at its characters in what was typed, whatever the file makes of it", async () => {
  const { session, files, outline } = await startStarter();
  const chase = { type: "state", path: "Chase" } as const;
  const transition = keysForm(outline, { type: "transition", id: "Chase#0" });
  for (const [form, typed] of [
    [transition, { when: "  min(health, 1) < oops" }],
    [transition, { run: "- trigger: Attack\n- set:\n    health: 1 + oops" }],
    [keysForm(outline, chase), { do: "flee: { from: 'home', speed: \"max(1, oops)\" }" }],
    [keysForm(outline, chase), { enter: "- remove\n-   oops: 1" }],
    [sourceForm(outline, chase), { source: "Chase:\n  # 🐕\n  rates: { health: 2 * oops }" }],
  ] satisfies [unknown, Values][]) {
    const edited = form.propose(typed)(files, []).files;
    const { problems } = await session.check(files, edited);
    const spots = problems.map((problem) => form.locate(edited, typed, problem));
    const [[key, text] = ["", ""]] = Object.entries<string>(typed);
    expect(spots, text).toEqual([{ key, offset: text.indexOf("oops") }]);
  }
});
