// The exact text that each edit gives, in each form that YAML allows. No references are involved.
import { describe, expect, test } from "vitest";
import { applyEdit, type Edit, type Subject } from "../src/workbench/yaml/edit";
import type { Values } from "../src/workbench/yaml/keys";
import { SourceFile } from "../src/workbench/yaml/source_file";
import { withCrlf } from "./editing";

const subject = (name: string): Subject =>
  name.includes("#") ? { type: "transition", id: name } : { type: "state", path: name };
const addState = (parent: string, name: string): Edit => ({ type: "add-state", parent, name });
const add = (source: string, values: Values): Edit => ({ type: "add-transition", source, values });
const move = (path: string, parent: string): Edit => ({ type: "move-state", path, parent });
const remove = (name: string): Edit => ({ type: "delete", subject: subject(name) });
const later = (name: string): Edit => ({ type: "reorder", subject: subject(name), step: 1 });
const set = (name: string, values: Values): Edit => ({
  type: "set-keys",
  subject: subject(name),
  values,
});
const reconnect = (id: string, ends: object): Edit => ({ type: "reconnect-transition", id, ends });

function edited(text: string, edit: Edit): string | undefined {
  const files = new Map([["a.yaml", new SourceFile("a.yaml", text)]]);
  return applyEdit(files, "a.yaml", [], edit).files.get("a.yaml")?.text;
}

/** Each line of `diff` starts with "-" if the edit removes it, "+" if it adds it, or a space. */
function expectDiff(edit: Edit, diff: string): void {
  const side = (other: string) => {
    const lines = diff.split("\n").filter((line) => !line.startsWith(other));
    return `behaviour: a${lines.map((line) => line.slice(1)).join("\n")}`;
  };
  for (const style of [
    String,
    (text: string) => `${text}\n`,
    (text: string) => withCrlf(`${text}\n`),
  ]) {
    expect(edited(style(side("+")), edit)).toBe(style(side("-")));
  }
}

const cases = (table: Record<string, [Edit, string]>) =>
  test.each(Object.entries(table))("%s", (_, [edit, diff]) => expectDiff(edit, diff));

describe("a new state", () => {
  cases({
    "is spaced as its siblings are, above the comments that follow them": [
      addState("", "C"),
      `
 states:
   A: {}
 
   B: {} # Last.
+
+  C: {}
 # The end.`,
    ],
    "takes the file's indentation, and its way of writing nothing": [
      addState("A", "B"),
      `
 states:
     A: # Empty.
+        states:
+            B:`,
    ],
    "fills a parent's empty braces": [
      addState("A", "yes: no"),
      `
 states:
-  A: {} # Empty.
+  A: # Empty.
+    states:
+      "yes: no": {}`,
    ],
    "stays in flow style inside braces": [
      addState("A", "a, b"),
      `
-states: {A: , B: {}}
+states: {A: {states: {"a, b": {}}} , B: {}}`,
    ],
    "follows a key that has no value": [
      addState("", "B"),
      `
-states: { A: }
+states: { A: , B: {} }`,
    ],
    "gets a line of its own where its siblings have them": [
      addState("", "C"),
      `
 states: {
   'A': {},
-  'B': {} # Last.
+  'B': {}, # Last.
+  'C': {}
 }`,
    ],
  });
});

describe("a moved state", () => {
  cases({
    "takes its comments along, and leaves no empty parent": [
      move("A/X", "B"),
      `
 states:
-  A:
-    states:
-      # About X.
-      X: # Beside X.
-        do:
-          wait: 1s
-        # Inside X.
+  A: {}
   B:
     states:
       Y:
         states:
           Z: {}
+      # About X.
+      X: # Beside X.
+        do:
+          wait: 1s
+        # Inside X.`,
    ],
    "turns to flow style inside braces": [
      move("X", "B"),
      `
 states:
-  X:
-    transitions:
-      - to: B
-        when: min(a, b) > 1
-  B: { states: { Y: {} } }
+  B: { states: { Y: {}, X: { transitions: [{ to: B, when: "min(a, b) > 1" }] } } }`,
    ],
    "comes out of braces": [
      move("B/X", ""),
      `
 states:
-  B: { states: { X, Y: {} } }
+  B: { states: { Y: {} } }
+  X:`,
    ],
    "changes places with the next, and the gap stays": [
      later("A"),
      `
 states:
-  # First.
-  A:
-    final: true
+  B: {} # Second.
 
-  B: {} # Second.
+  # First.
+  A:
+    final: true`,
    ],
  });
});

describe("deleting", () => {
  const three = (first: string, middle: string, last: string) => `
 states: # Three.
${first}  # About A.
${first}  A: {}
${first}
${middle}  B:
${middle}    final: true
${middle === "-" || last === "-" ? "-" : " "}
${last}  C: {}
 tuning: {}`;
  cases({
    "the first state takes the gap below it": [remove("A"), three("-", " ", " ")],
    "a middle state leaves one gap": [remove("B"), three(" ", "-", " ")],
    "the last state takes the gap above it": [remove("C"), three(" ", " ", "-")],
    "the last transition keeps a key that has a comment": [
      remove("#0"),
      `
 transitions: # From any state.
-  - { to: A }`,
    ],
    "a transition that has no list takes its key": [
      remove("A#0"),
      `
-states: { A: { transitions: { to: B }, min_time: 1s }, B: {} }
+states: { A: { min_time: 1s }, B: {} }`,
    ],
    "an item in brackets takes one comma": [
      remove("#1"),
      `
-transitions: [{ to: A }, { to: B }]
+transitions: [{ to: A }]`,
    ],
  });
});

describe("a new transition", () => {
  cases({
    "makes a list of a single one": [
      add("", { when: "x", to: "B" }),
      `
-transitions: { to: A } # Only.
+transitions: # Only.
+  - { to: A }
+  - { to: B, when: x }`,
    ],
    "is a block where its siblings are, in a list that is not indented": [
      add("", { to: "B", run: "trigger: Hit" }),
      `
 transitions:
 - to: A
   when: x
+- to: B
+  run: { trigger: Hit }`,
    ],
    "makes a list of a single block": [
      add("", { to: "B" }),
      `
 transitions:
-  to: A
-  when: x # Why.
+  - to: A
+    when: x # Why.
+  - to: B`,
    ],
    "goes before the states, with quotes where braces need them": [
      add("", { to: "A", when: "min(a, b) > 1" }),
      `
 enter: remove
+transitions:
+  - { to: A, when: "min(a, b) > 1" }
 states: { A: {} }`,
    ],
  });
});

describe("a transition", () => {
  cases({
    "takes its comments to another source": [
      reconnect("A#0", { source: "B", target: "A" }),
      `
 states:
-  A:
-    transitions:
-      # Above.
-      - to: 'B' # Beside.
-        when: x
+  A: {}
   B:
     do: { wait: 1s }
+    transitions:
+      # Above.
+      - to: 'A' # Beside.
+        when: x`,
    ],
    "names a target by as much of its path as it needs": [
      reconnect("#0", { target: "B/X" }),
      `
-transitions: [to: A]
+transitions: [to: B/X]
 states: { A: { states: { X: {} } }, B: { states: { X: {} } } }`,
    ],
  });
});

describe("setting keys", () => {
  cases({
    "keeps quotes and comments": [
      set("#0", { when: "name == 'Bo'", for: "1s", after: "" }),
      `
 transitions:
   - to: A
-    when: "x" # Why.
-    after: 2s
+    when: "name == 'Bo'" # Why.
+    for: 1s
     run: remove`,
    ],
    "spaces typed braces as the file does": [
      set("", { exit: "{set: { a: 1}}" }),
      `
 enter: { trigger: Hit }
+exit: { set: { a: 1 } }`,
    ],
    "removes the key beside a dash": [
      set("#0", { to: "" }),
      `
 transitions:
-  - to: A
-    run: remove
+  - run: remove`,
    ],
    "puts a key beside a dash": [
      set("#0", { to: "A" }),
      `
 transitions:
-  - run: remove
+  - to: A
+    run: remove`,
    ],
    "gives braces to a pair that has none": [
      set("#0", { after: "1s" }),
      `
-transitions: [to: A]
+transitions: [{ to: A, after: 1s }]`,
    ],
    "turns a line into a block, and a block into a line": [
      set("", { enter: "- a\n# Then.\n- b", exit: "c" }),
      `
-enter: a # On entry.
-exit: # On exit.
-  - a
-  - b
+enter: # On entry.
+  - a
+  # Then.
+  - b
+exit: c # On exit.`,
    ],
    "leaves a value that is as it was, however it is folded": [
      set("#0", { when: "a and b", to: "B" }),
      `
 transitions:
-  - to: A
+  - to: B
     when: >
       a and
       b`,
    ],
    "replaces a folded value": [
      set("#0", { when: "c" }),
      `
 transitions:
-  - when: >
-      a and
-      b
+  - when: c
     to: A`,
    ],
    "changes a state's own key beside a merge": [
      set("B", { min_time: "2s" }),
      `
 states:
   A: &calm { blocks: true }
   B:
     <<: *calm
+    min_time: 2s`,
    ],
  });
});

describe("a comment stays", () => {
  cases({
    "beside the header of a folded value that is replaced": [
      set("#0", { when: "c" }),
      `
 transitions:
-  - when: >- # Why.
-      a and b
+  - when: c # Why.
     to: A`,
    ],
    "above and beside a single transition that becomes a list": [
      add("", { to: "B" }),
      `
 transitions:
   # Above.
-  { to: A } # Beside.
+  - { to: A } # Beside.
+  - { to: B }`,
    ],
    "with a transition that moves, from between its key and its braces": [
      reconnect("A#0", { source: "B" }),
      `
 states:
-  A:
-    transitions: # Beside.
-      # Above.
-      { to: A }
-  B: {}
+  A: {}
+  B:
+    transitions:
+      # Beside.
+      # Above.
+      - { to: A }`,
    ],
    "in brackets that are emptied": [
      remove("#0"),
      `
 transitions: [ # From any state.
-  { to: A }, # Its own.
   # { to: B },
  ]`,
    ],
    "in empty brackets that are filled": [
      add("", { to: "A" }),
      `
 transitions: [
   # None yet.
+   { to: A }
  ]`,
    ],
    "at the margin, below a first state that is deleted": [
      remove("A"),
      `
 states:
-  A: {}
 #  Old: {}
   B: {}`,
    ],
    "at the margin, between lines of source that change": [
      { type: "set-source", subject: subject("A"), text: "# New.\nA:\n#    do: b\n  exit: d" },
      `
 states:
+  # New.
   A:
-    enter: a
 #    do: b
-    exit: c
+    exit: d`,
    ],
    "at the margin, in a list of actions that changes": [
      set("", { enter: "- a\n#  - b\n- d" }),
      `
 enter:
   - a
 #  - b
-  - c
+  - d`,
    ],
  });
});

test("an anchor in brackets changes places with its item", () => {
  const text = "transitions: [&t { to: A }, { to: B }]\nstates: { A: { transitions: *t } }";
  expect(edited(text, later("#0"))).toContain("[{ to: B }, &t { to: A }]");
});

test.each<[Edit, string]>([
  [addState("", "D"), "  A: {}\r\n  B: {}\n  C: {}\r\n  D: {}\r\n"],
  [remove("B"), "  A: {}\r\n  C: {}\r\n"],
  [remove("C"), "  A: {}\r\n  B: {}\n"],
])("where line endings are mixed, each other line keeps its own: %j", (edit, states) => {
  const text = "states:\n  A: {}\r\n  B: {}\n  C: {}\r\n";
  expect(edited(text, edit)).toBe(`states:\n${states}`);
});

test("a state's source is indented again, and its untouched lines keep their bytes", () => {
  const text = "behaviour: a\nstates:\n  A:\r\n    enter: a\n    exit: b\r\n  B:\n";
  const edit: Edit = {
    type: "set-source",
    subject: subject("A"),
    text: "A:\n  enter: c\n  exit: b\n",
  };
  expect(edited(text, edit)).toBe(text.replace("enter: a", "enter: c"));
});

test.each<[string, Edit, RegExp]>([
  ["states: { A: {}, B: {} }", addState("", "B"), /already has a state named "B"/],
  ["states: { A: {} }", addState("", "A/B"), /cannot have "\/"/],
  ["states: { A: { states: { B: {} } } }", move("A", "A/B"), /inside itself/],
  ["states:\n  A: # Why.\n  B: { states: { C: {} } }", move("A", "B"), /comments would be lost/],
  [
    "states:\n  A:\n    min_time: > # Why.\n      1s\n  B: { states: { C: {} } }",
    move("A", "B"),
    /comments would be lost/,
  ],
  ["transitions: { to: [A, B] }", reconnect("#0", { target: "" }), /several targets/],
  [
    "states: { A: &a { blocks: true }, B: *a }",
    set("A", { blocks: "" }),
    /alias shares .* a.yaml:2/,
  ],
  ["states: { A: &a { blocks: true }, B: *a }", set("B", { final: "true" }), /alias shares/],
  ["states: { A: &a { blocks: true }, B: *a }", remove("A"), /alias shares/],
  ["states: { A: &a { transitions: [] }, B: { <<: *a } }", add("B", { to: "A" }), /alias shares/],
  ["states: { A: {} }", set("A", { do: "{ wait: 1s" }), /must .*end with a }/],
  ["states: { A: {}", remove("A"), /cannot edit the YAML at a.yaml:2/],
])("what cannot be done safely is refused with the reason: %s", (text, edit, reason) => {
  expect(() => edited(`behaviour: a\n${text}`, edit)).toThrow(reason);
});
