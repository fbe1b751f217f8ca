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
import type { Page } from "playwright-core";
import { preview } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { newTab } from "../../page/test/browser";
import { startProxy } from "../../page/test/proxy";
import { root, startServer } from "../../page/test/server";
import { at } from "./at";
import { zoo } from "./transcript";

const run = promisify(execFile);
const workspace = join(root, "client");
const project = mkdtempSync(join(tmpdir(), "statecast é "));
const installed = join(project, "node_modules/@statecast/client");

const read = (...path: string[]) => readFileSync(join(...path), "utf8");

/** The first block of code in a language, on a page of the manual. */
const exampleOf = (page: string, language: string) =>
  new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s").exec(read(root, "docs", page))?.[1] ?? "";

function node(...args: string[]) {
  return run(process.execPath, args, { cwd: project, timeout: 100_000 });
}

const viteBuild = (...args: string[]) =>
  node(join(workspace, "node_modules/vite/bin/vite.js"), "build", "--base", "./", ...args);

beforeAll(async () => {
  const flags = ["--workspace", "web", "--pack-destination", project];
  const { stdout } = await run("npm", ["pack", ...flags], { cwd: workspace });
  const tarball = join(project, stdout.trim().split("\n").at(-1) ?? "");
  mkdirSync(installed, { recursive: true });
  await run("tar", ["--extract", "--file", tarball, "--strip-components=1"], { cwd: installed });

  const beside = ["ws", "phaser", "three", "@types/three", "@webgpu/types"];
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
  writeFileSync(join(project, "join.js"), exampleOf("web.md", "js"));
  const { url } = await startServer(join(root, "examples/keep"));
  const { stdout } = await node("join.js", url);
  expect(stdout).toMatch(/player \d+ is in Walk\n.*left the game\n$/s);
});

/** Its first line of output says that it has joined. */
const pageScript = (from: string, url: string) => `
  import { Client } from "${from}";
  new Client("${url}", { onEnter: () => console.log("joined") });`;

/** Serves the project's files as they are, until the test ends. */
async function serveProject(): Promise<{ page: Page; open: (path: string) => Promise<unknown> }> {
  const server = await preview({ root: project, configFile: false, build: { outDir: "." } });
  const page = await newTab();
  onTestFinished(async () => void (await Promise.all([page.close(), server.close()])));
  return { page, open: (path) => page.goto(new URL(path, server.resolvedUrls?.local[0]).href) };
}

/** The first thing that a page of the project prints. */
async function visit(path: string): Promise<string> {
  const { page, open } = await serveProject();
  const printed = page.waitForEvent("console", (message) => message.type() === "log");
  await open(path);
  return (await printed).text();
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
  await viteBuild();
  expect(await visit("dist/index.html")).toBe("joined");
  const assets = join(project, "dist/assets");
  const sizes = readdirSync(assets).map((name) => gzipSync(read(assets, name)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(200_000);
});

test.each(["three", "phaser"])("the %s adapter loads in plain Node", async (adapter) => {
  const program = `import { Puppet } from "@statecast/client/${adapter}"; console.log(typeof Puppet);`;
  const { stdout } = await node("--input-type=module", "--eval", program);
  expect(stdout).toBe("function\n");
});

/** The player's sprite on one frame that Phaser drew. */
interface Drawn {
  readonly time: number;
  readonly x: number;
  readonly y: number;
  readonly frame: string;
  readonly mirrored: boolean;
  readonly isJumpHeld: boolean;
  /** Whether the server's own word on the player, as far as it has arrived, is that it is idle. */
  readonly isIdleOnServer: boolean;
  readonly corrections: number;
}

/** It goes after the manual's program, and only reads that program's variables. */
const filming = `
  window.film = [];
  phaser.events.on("postrender", () => {
    const sprite = puppets.get(client.game?.player)?.sprite;
    if (!sprite?.scene || !client.statistics.isPredicting) return;
    film.push({
      time: performance.now(),
      x: sprite.x,
      y: sprite.y,
      frame: sprite.frame.name,
      mirrored: sprite.flipX,
      isJumpHeld: sprite.scene.keys.space.isDown,
      isIdleOnServer: client.sample(client.game.player).leaves[0].name === "Idle",
      corrections: client.statistics.corrections,
    });
  });`;

/** Builds the manual's Phaser project, and joins the platformer with it. */
async function playInPhaser(roundTrip: number) {
  const server = await startServer(join(root, "examples/platformer"));
  const { url } = await startProxy(server.url, { roundTrip });
  const program = exampleOf("phaser.md", "js").replace("http://127.0.0.1:7777", url);
  mkdirSync(join(project, "fox"), { recursive: true });
  writeFileSync(join(project, "fox/index.html"), exampleOf("phaser.md", "html"));
  writeFileSync(join(project, "fox/main.js"), program + filming);
  await viteBuild("fox", "--minify", "false");

  const { page, open } = await serveProject();
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  // Without the draw calls of software rendering, the page keeps the pace that it has with a GPU.
  await page.addInitScript(() => {
    const skip = () => undefined;
    const calls = { clear: skip, drawArrays: skip, drawElements: skip };
    Object.assign(WebGLRenderingContext.prototype, calls);
  });
  await open("fox/dist/index.html");
  const film = () => page.evaluate<Drawn[]>("film");
  const until = (holds: (drawn: Drawn) => boolean) =>
    expect.poll(async () => (await film()).slice(-1).some(holds)).toBe(true);
  return { page, errors, film, until };
}

// A busy machine may stall the page, the proxy or the server, and then the delay is not steady.
test("the manual's Phaser project jumps at once at 150 ms, uncorrected", { retry: 3 }, async () => {
  const { page, errors, film, until } = await playInPhaser(150);
  const ground = 14 * 16;
  // The first frames are slow, while shaders compile.
  await expect.poll(async () => (await film()).length).toBeGreaterThan(30);
  await page.keyboard.down("Space");
  await until(({ isIdleOnServer }) => !isIdleOnServer);
  await page.keyboard.up("Space");
  await page.keyboard.down("ArrowLeft");
  await until(({ x, y, mirrored }) => x < 24 && y === ground && mirrored);
  await page.keyboard.up("ArrowLeft");
  await until(({ isIdleOnServer }) => isIdleOnServer);

  const frames = await film();
  const pressed = frames.find(({ isJumpHeld }) => isJumpHeld)?.time ?? NaN;
  const risen = frames.findIndex(({ y, isJumpHeld }) => isJumpHeld && y < ground);
  const twoTicks = 2000 / 30;
  console.log(`The jump showed after ${(at(frames, risen).time - pressed).toFixed(0)} ms.`);
  expect(at(frames, risen - 1).time - pressed).toBeLessThan(twoTicks);
  const { meta } = JSON.parse(read(root, "examples/platformer/art/hero.json")) as {
    meta: { frameTags: { name: string; from: number }[] };
  };
  const jump = meta.frameTags.find(({ name }) => name === "Jump");
  expect(at(frames, risen)).toMatchObject({ frame: String(jump?.from), isIdleOnServer: true });
  expect(frames.at(-1)?.corrections).toBe(0);
  expect(errors).toEqual([]);
});

test.each([
  ["nodenext", "nodenext"],
  ["bundler", "esnext"],
])("its types hold under strict tsc, with %s resolution", async (moduleResolution, module) => {
  // The errors that it expects would vanish if a type had decayed to `any`.
  const program = `
    import { Client, type Sample } from "@statecast/client";
    import { addPuppet } from "@statecast/client/phaser";
    import { Puppet } from "@statecast/client/three";
    const client = new Client("http://127.0.0.1:7777", { onState: ({ state }) => state.length });
    export const sample: Sample | undefined = client.sample(1);
    // @ts-expect-error
    client.setStick(1);
    // @ts-expect-error
    new Puppet("model", []);
    // @ts-expect-error
    addPuppet("scene", client.game!, "hero");`;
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
