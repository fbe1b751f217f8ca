// What `statecast types` prints, as the compiler sees it. The compiler itself reports any
// `@ts-expect-error` whose mistake it has accepted.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "prettier";
import ts from "typescript";
import { expect, test } from "vitest";
import { folderOf, root } from "../../page/test/server";

const statecast = process.env.STATECAST ?? join(root, "build/bin/statecast");
const examples = ["crowd", "dungeon", "keep", "starter"];

const typesOf = (game: string) =>
  execFileSync(statecast, ["types", join(root, game), "--language", "ts"], { encoding: "utf8" });

function errorsIn(files: Record<string, string>): string[] {
  const folder = folderOf(files);
  const program = ts.createProgram({
    rootNames: Object.keys(files).map((name) => join(folder, name)),
    options: {
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.ESNext,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
      paths: {
        "@statecast/client": [join(root, "client/web/src/index.ts")],
        "@statecast/client/three": [join(root, "client/web/src/three/index.ts")],
      },
      types: [],
      strict: true,
      exactOptionalPropertyTypes: true,
      noUnusedLocals: true,
    },
  });
  return program
    .getSourceFiles()
    .filter((file) => file.fileName.startsWith(folder))
    .flatMap((file) =>
      [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
        ({ start = 0, messageText }) =>
          `${file.text.slice(start, start + 80)}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`,
      ),
    );
}

/** `is<T>()(value)` compiles only if the value's type is exactly T. */
const exact = `
  type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? [] : [never];
  export declare function is<T>(): <V>(value: V, ...same: Same<T, V>) => void;`;

/** Each line that starts with "!" must fail to compile. */
const marked = (text: string) => text.replace(/^\s*! /gm, "// @ts-expect-error\n");

const typedProgram = marked(`
  import { Client, listRooms, Session, type Sample, type Vector } from "@statecast/client";
  import type { Puppet } from "@statecast/client/three";
  import { is } from "./exact.js";
  import type { Game } from "./yard.js";

  const client = new Client<Game>("", {
    onEnter({ kind }) {
      is<"hero" | "gate" | "flag">()(kind);
    },
    onState(change) {
      if (change.kind === "gate") is<"Shut">()(change.state);
      ! if (change.state === "Gonig") return;
    },
    onChange(change) {
      if (change.name === "mood") is<"hero">()(change.kind);
      ! if (change.name === "modo") return;
    },
    onEvent(event) {
      if (event.name === "said") is<Vector | undefined>()(event.values.get("at"));
      ! if (event.name === "siad") return;
      ! if (event.name === "said") event.values.get("txet");
      ! if (event.name === "Wave") event.values.get("text");
    },
  }, { parameters: { name: "Ada" }, roomParameters: { weather: "wet" } });
  ! new Client<Game>("", {}, { parameters: { nmae: "Ada" } });
  ! new Session<Game>({}, { roomParameters: { weather: "damp" } });
  is<"dry" | "wet" | undefined>()(client.roomParameters.weather);
  for (const room of await listRooms<Game>("")) is<number>()(room.parameters.rounds);

  client.send("say");
  client.send("say", { text: "Hi", mood: "calm", at: { x: 1, y: 2, z: 3 }, times: undefined });
  ! client.send("byu");
  ! client.send("say", { txet: "Hi" });
  ! client.send("say", { text: 1 });
  ! client.send("say", { mood: "clam" });

  client.setButton("wave", true);
  client.setStick("move", 0, 1);
  ! client.setButton("wvae", true);
  ! client.setButton("move", true);

  declare const puppet: Puppet;
  declare function drawUntyped(sample: Sample): void;
  declare function joinUntyped(client: Client): void;
  joinUntyped(client);
  const sample = client.samplePlayer();
  if (sample) {
    puppet.show(sample);
    drawUntyped(sample);
    is<"calm" | "cross" | undefined>()(sample.variables.get("mood"));
    ! sample.variables.get("modo");
    ! sample.variables.has("modo");
    ! sample.leaves.some(({ name }) => name === "Gonig");
    if (sample.kind === "hero") {
      is<number | undefined>()(sample.variables.get("lean"));
      is<boolean | undefined>()(sample.variables.get("Wave"));
      ! sample.variables.get("laen");
      ! sample.states.some(({ name }) => name === "Shut");
    }
    ! if (sample.kind === "gate") sample.variables.get("lean");
    ! if (sample.kind === "hreo") puppet.show(sample);
  }`);

const untypedProgram = `
  import { Client, type Sample, type Value, type Values } from "@statecast/client";
  import { is } from "./exact.js";

  declare const values: Values;
  declare const name: string;
  const client = new Client("", {
    onEvent: (event) => is<ReadonlyMap<string, Value>>()(event.values),
    onState: ({ kind, state }) => is<string[]>()([kind, state]),
  }, { parameters: values, roomParameters: { any: 1 } });
  client.send(name, values);
  client.setButton(name, true);
  const sample: Sample | undefined = client.sample(1);
  is<Value | undefined>()(sample?.variables.get(name));`;

const awkwardProgram = marked(String.raw`
  import { Client } from "@statecast/client";
  import type { Game } from "./awkward.js";
  import { is } from "./exact.js";

  const client = new Client<Game>("", {
    onEvent(event) {
      if (event.name === "hurt.by.fire") is<number | undefined>()(event.values.get("hurt"));
      if (event.name === "hurt_by_fire") is<number | undefined>()(event.values.get("1"));
    },
    onState: (change) => change.kind === "0" || change.state === "a\u2028b",
  }, { roomParameters: { class: 'a"b\\' } });
  client.setAngle("→", 90);
  client.send("new", { new: true });
  client.send("new", { toString: 1, constructor: "text" });
  client.send("get_type", {});
  is<boolean | undefined>()(client.samplePlayer()?.variables.get("größe"));
  ! client.send("new", { toString: "1" });
  ! client.send("get_type", { any: 1 });
  ! client.setPoint("", { x: 0, y: 0, z: 0 });`);

const marketProgram = marked(`
  import { Client, type Vector } from "@statecast/client";
  import { is } from "./exact.js";
  import type { Game } from "./market.js";

  const client = new Client<Game>("", {
    onEvent: ({ values }) => is<number | undefined>()(values.get("bag")?.[0]?.count),
  });
  const variables = client.samplePlayer()?.variables;
  is<number | undefined>()(variables?.get("tally")?.get("herb"));
  is<"calm" | "cross" | undefined>()(variables?.get("moods")?.[0]);
  is<Vector | undefined>()(variables?.get("last")?.at);
  is<"hand" | "belt" | "none" | undefined>()(client.row("items", variables?.get("held") ?? "")?.slot);
  client.send("buy", { item: "herb" });
  ! variables?.get("bag")?.push({ item: "herb", count: 1 });
  ! client.row("items", "herb")?.margin;
  ! client.row("itmes", "herb");`);

test("right programs compile, typed or not, and each mistake fails to", () => {
  const manual = /```ts\n(.*?)```/s.exec(readFileSync(join(root, "docs/types.md"), "utf8"))?.[1];
  expect(manual).toContain("Client<Game>");
  const errors = errorsIn({
    ...Object.fromEntries(examples.map((name) => [`${name}/game.ts`, typesOf(`examples/${name}`)])),
    "dungeon/manual.ts": manual ?? "",
    "yard.ts": typesOf("tests/client/c/yard"),
    "awkward.ts": typesOf("tests/client/awkward_names"),
    "market.ts": typesOf("tests/client/market"),
    "market_program.ts": marketProgram,
    "exact.ts": exact,
    "typed_program.ts": typedProgram,
    "untyped_program.ts": untypedProgram,
    "awkward_program.ts": awkwardProgram,
  });
  expect(errors).toEqual([]);
});

const games = [...examples.map((name) => `examples/${name}`), "tests/client/market"];

test.each(games)("Prettier leaves the types of %s as they are", async (game) => {
  const printed = typesOf(game);
  expect(await format(printed, { parser: "typescript", printWidth: 100 })).toBe(printed);
});
