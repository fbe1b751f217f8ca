import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { textProblem } from "../src/hud/text_limits";
import { root } from "./server";

test.for([
  ["Я".repeat(24), ""],
  ["😀".repeat(16), ""],
  [" A ", ""],
  ["Я".repeat(25), "Use at most 24 characters. This has 25."],
  ["名".repeat(22), "Only the first 21 of these characters fit, since a text holds 64 bytes."],
  ["", "Type at least one character that is not a space."],
  ["   ", "Type at least one character that is not a space."],
] as const)("a name of 1 to 24 characters is checked: “%s”", ([name, problem]) => {
  expect(textProblem(name, 1, 24)).toBe(problem);
});

test("spaces count towards the least length only inside a text", () => {
  expect(textProblem("a b", 3)).toBe("");
  expect(textProblem(" ab ", 3)).toBe(
    "Use at least 3 characters, not counting spaces at the ends.",
  );
});

test("the page and the server take the same characters for blank", () => {
  const source = readFileSync(join(root, "shared/core/text.cpp"), "utf8");
  const list = /blanks = [^{]*\{([^}]*)\}/.exec(source)?.[1];
  const characters = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code));
  expect(characters.filter((each) => textProblem(each, 1) !== "")).toEqual(JSON.parse(`[${list}]`));
});
