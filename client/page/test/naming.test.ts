import { AnimationClip } from "three";
import { expect, test } from "vitest";
import { findClip } from "../src/characters/clip_names";
import { figureClips } from "../src/characters/figure_clips";
import { bind } from "../src/input/bindings";

test.for([
  ["Running_A", "run"],
  ["HumanoidWalkBack", "walk"],
  ["Jump_Idle", "jump"],
  ["1H_Melee_Attack_Chop", "attack"],
  ["GetHit", "hurt"],
  ["Death_A", "death"],
  ["Grunt", "gesture"],
  ["踊り", "gesture"],
] as const)("the figure plays %s as its %s", ([name, clip]) => {
  expect(findClip(name, figureClips)?.name).toBe(clip);
});

test("a model plays the clip of that name, or one like it, or else stands idle", () => {
  const clips = ["Cheer", "Run_Back", "Running", "Sword_Idle", "Idle"].map(
    (name) => new AnimationClip(name, 1, []),
  );
  const found = ["Running", "Sprint", "Wave", "Attack"].map((name) => findClip(name, clips)?.name);
  expect(found).toEqual(["Running", "Run_Back", "Idle", "Idle"]);
});

test("buttons get their customary keys, and no key is given twice", () => {
  const names = ["wave", "super_jump", "jump", "fire", ...Array.from("abcdefghijklmnopqrst")];
  const sticks = ["move", "aim", "third"].map((name) => ({ name, type: "stick" }) as const);
  const bindings = bind([...names.map((name) => ({ name, type: "button" }) as const), ...sticks]);
  expect(bindings.slice(0, 4).flatMap(({ keys }) => keys)).toEqual([
    "Digit1",
    "Space",
    "Digit2",
    "KeyF",
  ]);
  expect(bindings.slice(-3).map(({ keys }) => keys.length)).toEqual([4, 4, 0]);
  const keys = bindings.flatMap((binding) => binding.keys);
  expect(new Set(keys).size).toBe(keys.length);
});

test("clicks press buttons only in a game that aims, where a free right stick gives the angle", () => {
  const buttons = ["attack", "gold", "go"].map((name) => ({ name, type: "button" }) as const);
  const [stick, angle] = [
    { name: "move", type: "stick" },
    { name: "aim", type: "angle" },
  ] as const;
  expect(bind([...buttons, stick]).filter(({ click }) => click)).toEqual([]);
  expect(bind([...buttons, angle]).map(({ click }) => click)).toEqual([
    "left",
    undefined,
    "right",
    undefined,
  ]);
  expect(bind([angle, stick]).map(({ pad }) => pad)).toEqual([2, 0]);
  expect(bind([angle, stick, stick]).map(({ pad }) => pad)).toEqual([undefined, 0, 2]);
});

test("in a side view, whichever of an axis and a stick comes first has A, D and the left stick", () => {
  const run = { name: "run", type: "axis" } as const;
  const climb = { name: "climb", type: "axis" } as const;
  const stick = { name: "move", type: "stick" } as const;
  const places = (...args: Parameters<typeof bind>) =>
    bind(...args).map(({ keys, pad }) => `${keys.join("").replaceAll("Key", "")} ${pad ?? ""}`);
  expect(places([run, climb, stick], "side")).toEqual(["AD 0", "SW 1", "IJKL 2"]);
  expect(places([stick, run], "side")).toEqual(["WASD 0", "ZX 6"]);
  expect(places([run, stick], "top")).toEqual(["ZX 6", "WASD 0"]);
});
