import { get } from "node:http";
import { expect, test } from "vitest";
import { glb } from "./glb";
import { folderOf, startServer } from "./server";

function gameWith(model?: Uint8Array | string): string {
  return folderOf({
    "game.yaml": "game: g\nkinds:\n  it: { behaviour: it.yaml, model: art/é 1.glb }\n",
    "it.yaml": "behaviour: it\n",
    ...(model !== undefined && { "art/é 1.glb": model }),
  });
}

/** Unlike `fetch`, this sends the path as it is written. */
const statusOf = (url: string, path: string) =>
  new Promise((resolve) => get(url, { path }, (reply) => resolve(reply.resume().statusCode)));

test("the page and its files have their types and a strict policy", async () => {
  const { url } = await startServer(gameWith(glb({})));
  const types = { "/": "text/html", "/page.js": "text/javascript", "/icon.svg": "image/svg+xml" };
  for (const [path, type] of Object.entries(types)) {
    const { headers } = await fetch(url + path);
    expect(headers.get("content-type")).toContain(type);
    expect(headers.get("content-security-policy")).toContain("default-src 'none'");
    expect(headers.get("content-security-policy")).not.toContain("'unsafe-");
  }
});

test("the licences of the page's libraries are served with it", async () => {
  const { url } = await startServer(gameWith(glb({})));
  const reply = await fetch(`${url}/licences.txt`);
  expect(reply.headers.get("content-type")).toContain("text/plain");
  expect(await reply.text()).toMatch(/Name: elkjs[^]*Eclipse Public License/);
});

test("a model is served by its number, and no file by its name", async () => {
  const model = glb({ scenes: [] });
  const server = await startServer(gameWith(model));
  const reply = await fetch(`${server.url}/models/0.glb`);
  expect(reply.headers.get("content-type")).toBe("model/gltf-binary");
  expect(Buffer.from(await reply.arrayBuffer())).toEqual(model);
  for (const path of [
    "/game.yaml",
    "/models/../game.yaml",
    "/models/1.glb",
    "/art/%C3%A9%201.glb",
  ]) {
    expect(await statusOf(server.url, path)).toBe(404);
  }
});

test.for([
  { problem: "No such file", model: undefined },
  { problem: "not binary glTF", model: '{ "asset": {} }' },
  { problem: "cut short", model: glb({}).subarray(0, 30) },
  { problem: 'needs the file "skin.png"', model: glb({ images: [{ uri: "skin.png" }] }) },
])("a model is refused at its place: $problem", async ({ problem, model }) => {
  await expect(startServer(gameWith(model))).rejects.toThrow(
    new RegExp(`game.yaml:3:\\d+: .*é 1.glb.*${problem}`),
  );
});
