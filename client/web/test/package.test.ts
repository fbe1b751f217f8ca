// The tarball that `npm pack` makes, as an outside project gets it.
import { execFile } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { preview } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { newTab } from "../../page/test/browser";
import { root, startServer } from "../../page/test/server";
import { zoo } from "./transcript";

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
  for (const name of beside) {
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

/** Its first line of output says that it has joined. */
const pageScript = (from: string, url: string) => `
  import { Client } from "${from}";
  new Client("${url}", { onEnter: () => console.log("joined") });`;

/** Serves the project's files as they are, and gives the first thing that a page of it prints. */
async function visit(path: string): Promise<string> {
  const server = await preview({ root: project, configFile: false, build: { outDir: "." } });
  const page = await newTab();
  try {
    const printed = page.waitForEvent("console", (message) => message.type() === "log");
    await page.goto(new URL(path, server.resolvedUrls?.local[0]).href);
    return (await printed).text();
  } finally {
    await Promise.all([page.close(), server.close()]);
  }
}

test("a plain module script can import it, with no import map", async () => {
  const { url } = await startServer(zoo);
  const script = pageScript("./node_modules/@statecast/client/dist/index.js", url);
  writeFileSync(join(project, "plain.html"), `<script type="module">${script}</script>`);
  expect(await visit("plain.html")).toBe("joined");
});

test("Vite bundles it with no settings, and it adds at most 200 kB to a page", async () => {
  const { url } = await startServer(zoo);
  const script = pageScript("@statecast/client", url);
  writeFileSync(join(project, "index.html"), `<script type="module">${script}</script>`);
  await node(join(workspace, "node_modules/vite/bin/vite.js"), "build", "--base", "./");
  expect(await visit("dist/index.html")).toBe("joined");
  const assets = join(project, "dist/assets");
  const sizes = readdirSync(assets).map((name) => gzipSync(read(assets, name)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(200_000);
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
