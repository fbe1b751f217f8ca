// A model that the server accepts is drawn and animated, however it was exported.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import type { Mesh, MeshStandardMaterial, Object3D } from "three";
import { expect, test } from "vitest";
import { openPage } from "./browser";
import { glb } from "./glb";
import { folderOf, root, startServer } from "./server";

const samples = join(root, "tests/server/content/models");

/** Each kind has one entity, which plays the model's animation `clip` if there is one. */
async function show(models: Record<string, Uint8Array>, clip?: string): Promise<Page> {
  const kinds = Object.keys(models);
  const files = Object.entries(models).map(([kind, bytes]) => [`${kind}.glb`, bytes] as const);
  const animator = `{ clips: { ${clip}: { length: 1s, loop: true } }, layers: { Base: { states: { ${clip}: } } } }`;
  const game = folderOf({
    "game.yaml": `
game: models
settings: { view_radius: 1000 }
kinds: { player: player.yaml, ${kinds.map((kind) => `${kind}: { behaviour: it.yaml, model: ${kind}.glb }`).join()} }
players: { kind: player }
spawn: [${kinds.map((kind) => `{ kind: ${kind} }`).join()}]`,
    "player.yaml": "behaviour: player",
    "it.yaml": `behaviour: it\n${clip === undefined ? "" : `animator: ${animator}`}`,
    ...Object.fromEntries(files),
  });
  return openPage((await startServer(game)).url);
}

/** The meshes of an entity's own model, as the next frame draws them. */
function meshesOf(page: Page, entity: number) {
  return page.evaluate(async (entity) => {
    await new Promise(requestAnimationFrame);
    const meshes: { triangles: number; height: number; textureWidth?: number }[] = [];
    const model = (Reflect.get(window, "scene") as Object3D).getObjectByName(`entity ${entity}`);
    model?.traverseVisible((node) => {
      const { geometry, material } = node as Partial<Mesh<Mesh["geometry"], MeshStandardMaterial>>;
      if (!geometry?.index || !material?.isMeshStandardMaterial) return;
      meshes.push({
        triangles: (geometry.index.count / 3) * ("count" in node ? Number(node.count) : 1),
        height: node.position.y,
        textureWidth: (material.map?.image as ImageBitmap | undefined)?.width,
      });
    });
    return meshes;
  }, entity);
}

test("Draco and Meshopt models are decoded", async () => {
  const triangles = { draco: 122, hills_ext_meshopt: 648, hills_khr_meshopt: 648 };
  const page = await show(
    Object.fromEntries(
      Object.keys(triangles).map((name) => [name, readFileSync(join(samples, `${name}.glb`))]),
    ),
  );
  const drawn = async (entity: number) =>
    (await meshesOf(page, entity)).reduce((sum, mesh) => sum + mesh.triangles, 0);
  await expect.poll(() => Promise.all([1, 2, 3].map(drawn))).toEqual(Object.values(triangles));
});

/** A triangle on each node. Its animations are both named Lift: the second raises node N to N + 1. */
function lifts(names: (string | undefined)[], more: object = {}): Buffer {
  const raised = names.flatMap((_, node) => [0, node + 1, 0, 0, node + 1, 0]);
  const floats = Float32Array.from([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, ...raised]);
  const data = Buffer.concat([new Uint8Array(floats.buffer), Uint8Array.of(0, 1, 2, 0)]);
  const accessor = (first: number, count: number, type: string, rest: object = {}) => ({
    bufferView: 0,
    byteOffset: 4 * first,
    componentType: 5126,
    count,
    type,
    ...rest,
  });
  const lift = (output: (node: number) => number) => ({
    name: "Lift",
    samplers: names.map((_, node) => ({ input: 2, output: output(node) })),
    channels: names.map((_, node) => ({ sampler: node, target: { node, path: "translation" } })),
  });
  const json = {
    scenes: [{ nodes: names.map((_, node) => node) }],
    nodes: names.map((name) => ({ name, mesh: 0 })),
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, material: 0 }] }],
    materials: [{}],
    animations: [lift(() => 3), lift((node) => 3 + node)],
    accessors: [
      accessor(0, 3, "VEC3", { min: [0, 0, 0], max: [1, 1, 0] }),
      accessor(floats.length, 3, "SCALAR", { componentType: 5121 }),
      accessor(9, 2, "SCALAR", { min: [0], max: [1] }),
      ...names.map((_, node) => accessor(11 + 6 * node, 2, "VEC3")),
    ],
    bufferViews: [{ buffer: 0, byteLength: data.length }],
    buffers: [{ byteLength: data.length, uri: `data:;base64,${data.toString("base64")}` }],
    ...more,
  };
  return glb(json);
}

test("nodes move though their names are missing or alike, and so are the clips'", async () => {
  const names = [undefined, undefined, "a", "a", "a_1", "."];
  const page = await show(
    { plain: lifts(names), sceneless: lifts(names, { scenes: undefined }) },
    "Lift (2)",
  );
  for (const entity of [1, 2]) {
    await expect
      .poll(async () => (await meshesOf(page, entity)).map(({ height }) => height))
      .toEqual([1, 2, 3, 4, 5, 6]);
  }
});

test("a kind hides its own parts of a shared model, and plays the animation that a clip names", async () => {
  const game = folderOf({
    "game.yaml": `
game: parts
kinds:
  player: player.yaml
  whole: { behaviour: it.yaml, model: it.glb }
  bare: { behaviour: it.yaml, model: it.glb, hide: [Round Shield.L] }
players: { kind: player }
spawn: [{ kind: whole }, { kind: bare }]`,
    "player.yaml": "behaviour: player",
    "it.yaml": `
behaviour: it
animator:
  clips: { Lift: { length: 1s, loop: true, animation: Lift (2) } }
  layers: { Base: { states: { Lift: } } }`,
    "it.glb": lifts(["Body", "Round Shield.L", "Hat"]),
  });
  const page = await openPage((await startServer(game)).url);
  const heights = async (entity: number) => (await meshesOf(page, entity)).map((m) => m.height);
  await expect.poll(() => heights(1)).toEqual([1, 2, 3]);
  await expect.poll(() => heights(2)).toEqual([1, 3]);
});

test("a WebP texture is shown, also beside a KTX2 one that is optional", async () => {
  const blank = await openPage("about:blank");
  const uri = await blank.evaluate(() =>
    Object.assign(document.createElement("canvas"), { width: 8 }).toDataURL("image/webp"),
  );
  const extensions = { EXT_texture_webp: { source: 0 }, KHR_texture_basisu: { source: 1 } };
  const page = await show({
    textured: lifts(["a"], {
      extensionsUsed: Object.keys(extensions),
      extensionsRequired: ["EXT_texture_webp"],
      materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
      textures: [{ extensions }],
      images: [{ uri }, { uri: "data:image/ktx2;base64,q0tUWCAyMLsNChoK" }],
    }),
  });
  await expect.poll(() => meshesOf(page, 1)).toMatchObject([{ textureWidth: 8 }]);
});
