// The tarball that `npm pack` makes, as an outside project gets it.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { root, startServer } from "../../page/test/server";

const run = promisify(execFile);
const workspace = join(root, "client");
const project = mkdtempSync(join(tmpdir(), "statecast é "));
const installed = join(project, "node_modules/@statecast/client");

const read = (...path: string[]) => readFileSync(join(...path), "utf8");

function node(...args: string[]) {
  return run(process.execPath, args, { cwd: project, timeout: 100_000 });
}

beforeAll(async () => {
  const flags = ["--workspace", "web", "--pack-destination", project];
  const { stdout } = await run("npm", ["pack", ...flags], { cwd: workspace });
  const tarball = join(project, stdout.trim().split("\n").at(-1) ?? "");
  mkdirSync(installed, { recursive: true });
  await run("tar", ["--extract", "--file", tarball, "--strip-components=1"], { cwd: installed });

  const beside = ["ws", "three", "@types/three", "@webgpu/types"];
  // Links do what `npm install` would, with no registry.
  const { dependencies } = JSON.parse(read(installed, "package.json")) as { dependencies: object };
  for (const name of [...Object.keys(dependencies), ...beside]) {
    const link = join(project, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(workspace, "node_modules", name), link);
  }
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
});

afterAll(() => rmSync(project, { recursive: true }));

test("it has a README and the licence", () => {
  expect(read(installed, "README.md")).toContain("# @statecast/client");
  expect(read(installed, "LICENSE")).toBe(read(root, "LICENSE"));
});

test("the manual's program runs in plain Node", async () => {
  const program = /```js\n(.*?)```/s.exec(read(root, "docs/web.md"))?.[1] ?? "";
  writeFileSync(join(project, "join.js"), program);
  const { url } = await startServer(join(root, "examples/keep"));
  const { stdout } = await node("join.js", url);
  expect(stdout).toMatch(/player \d+ is in Walk\n.*left the game\n$/s);
});

test("the three.js adapter loads in plain Node", async () => {
  const program = 'import { Puppet } from "@statecast/client/three"; console.log(typeof Puppet);';
  const { stdout } = await node("--input-type=module", "--eval", program);
  expect(stdout).toBe("function\n");
});

test.each([
  ["nodenext", "nodenext"],
  ["bundler", "esnext"],
])("its types hold under strict tsc, with %s resolution", async (moduleResolution, module) => {
  // The errors that it expects would vanish if a type had decayed to `any`.
  const program = `
    import { Client, type Sample } from "@statecast/client";
    import { Puppet } from "@statecast/client/three";
    const client = new Client("http://127.0.0.1:7777", { onState: ({ state }) => state.length });
    export const sample: Sample | undefined = client.sample(1);
    // @ts-expect-error
    client.setStick(1);
    // @ts-expect-error
    new Puppet("model", []);`;
  // @types/three uses these and does not say so.
  const types = ["@webgpu/types"];
  const compilerOptions = { moduleResolution, module, target: "es2022", strict: true, types };
  writeFileSync(join(project, "main.ts"), program);
  const settings = JSON.stringify({ compilerOptions, files: ["main.ts"] });
  writeFileSync(join(project, "tsconfig.json"), settings);
  const tsc = join(workspace, "node_modules/typescript/bin/tsc");
  const { stdout } = await node(tsc, "--noEmit").catch((error: unknown) => ({ stdout: error }));
  expect(stdout).toBe("");
});
