// Which transition a draft belongs to, as the files change around it.
import { expect, test } from "vitest";
import { Drafts } from "../src/workbench/editor/drafts";
import { formsBeside, keysForm } from "../src/workbench/editor/forms";
import { Outline } from "../src/workbench/yaml/outline";
import { SourceFile } from "../src/workbench/yaml/source_file";

function outlineOf(conditions: string[]): Outline {
  const list = conditions.map((when) => `\n  - { when: ${when} }`).join("");
  const file = new SourceFile("it.yaml", `behaviour: it\ntransitions:${list}`);
  return new Outline(new Map([[file.path, file]]), file.path);
}

const formAt = (conditions: string[], index: number) =>
  keysForm(outlineOf(conditions), { type: "transition", id: `#${index}` });

/** Each transition gets a draft with the text that is given for it, if any. */
function draftsOf(conditions: string[], texts: string[]): Drafts {
  const drafts = new Drafts();
  for (const [index, text] of texts.entries()) {
    const { id, title, list, values } = formAt(conditions, index);
    if (text) drafts.put(id, { title, list, base: values, typed: { when: text } });
  }
  return drafts;
}

function textsAfter(drafts: Drafts, conditions: string[]): string[] {
  drafts.follow(formsBeside(outlineOf(conditions), "#0"));
  return conditions.map((_, index) => drafts.get(formAt(conditions, index).id)?.typed.when ?? "");
}

test("drafts follow their transitions through a swap, a deletion and its undoing", () => {
  const drafts = draftsOf(["x", "y"], ["x2", "y2"]);
  expect(textsAfter(drafts, ["y", "x"])).toEqual(["y2", "x2"]);
  expect(textsAfter(drafts, ["x"])).toEqual(["x2"]);
  expect(textsAfter(drafts, ["y", "x"])).toEqual(["y2", "x2"]);
  expect(drafts.state.all.size).toBe(2);
});

test("a draft that is being applied does not move to its transition's twin", async () => {
  const drafts = draftsOf(["x", "x"], ["", "y"]);
  await drafts.apply(formAt(["x", "x"], 1).id, () => {
    expect(textsAfter(drafts, ["x", "y"])).toEqual(["", "y"]);
    return Promise.resolve(true);
  });
});
