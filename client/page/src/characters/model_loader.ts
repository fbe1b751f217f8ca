// Loads a kind's glTF model, with decoders that are among the page's own files.
import { uniqueNames } from "@statecast/client/three";
import { MeshoptDecoder } from "meshoptimizer/decoder";
import { type AnimationClip, Group, LoadingManager, type Object3D } from "three";
import dracoBinary from "three/addons/libs/draco/gltf/draco_decoder.wasm?url";
import dracoScript from "three/addons/libs/draco/gltf/draco_wasm_wrapper.js?url";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import {
  GLTFLoader,
  type GLTFLoaderPlugin,
  type GLTFParser,
} from "three/addons/loaders/GLTFLoader.js";

/** three.js knows this extension only by its earlier name, whose JSON is the same. */
function khrMeshopt(parser: GLTFParser): GLTFLoaderPlugin {
  const name = "KHR_meshopt_compression";
  const json = parser.json as { bufferViews?: { extensions?: Record<string, unknown> }[] };
  for (const { extensions } of json.bufferViews ?? []) {
    if (extensions) extensions.EXT_meshopt_compression ??= extensions[name];
  }
  return { name };
}

const dracoFiles = new LoadingManager().setURLModifier((file) =>
  file.endsWith(".wasm") ? dracoBinary : dracoScript,
);

const loader = new GLTFLoader()
  .setDRACOLoader(new DRACOLoader(dracoFiles))
  .setMeshoptDecoder(MeshoptDecoder)
  .register(khrMeshopt)
  .register(uniqueNames);

export async function loadModel(url: string): Promise<[Object3D, AnimationClip[]]> {
  const { scene, scenes, animations, parser } = await loader.loadAsync(url);
  if (scenes.length > 0) return [scene, animations];
  // A file need not have a scene.
  const model = new Group();
  for (const node of (await parser.getDependencies("node")) as Object3D[]) {
    if (!node.parent) model.add(node);
  }
  return [model, animations];
}
