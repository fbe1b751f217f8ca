// Writes and reads .glb files, with none of the code that the page loads them with.
import { Quaternion } from "three";
import { at } from "../../web/test/at";

interface Gltf {
  nodes: { name: string }[];
  accessors: { bufferView: number; byteOffset?: number; count: number }[];
  bufferViews: { byteOffset?: number }[];
  animations: {
    name: string;
    channels: { sampler: number; target: { node: number; path: string } }[];
    samplers: { output: number }[];
  }[];
}

/** A binary glTF file with nothing but this JSON. */
export function glb(json: object): Buffer {
  const text = Buffer.from(JSON.stringify({ asset: { version: "2.0" }, ...json }));
  const header = Uint32Array.of(0x46546c67, 2, 20 + text.length, text.length, 0x4e4f534a);
  return Buffer.concat([new Uint8Array(header.buffer), text]);
}

/** A bone's keyframes, and closely spaced rotations between them. */
export function rotationsOf(glb: Buffer, clip: string, bone: string): Quaternion[] {
  const jsonEnd = 20 + glb.readUInt32LE(12);
  const { nodes, accessors, bufferViews, animations } = JSON.parse(
    glb.toString("utf8", 20, jsonEnd),
  ) as Gltf;
  const animation = animations.find(({ name }) => name === clip);
  const channel = animation?.channels.find(
    ({ target }) => target.path === "rotation" && nodes[target.node]?.name === bone,
  );
  if (!animation || !channel) throw new Error(`${clip} does not turn ${bone}`);

  const {
    bufferView,
    byteOffset = 0,
    count,
  } = at(accessors, at(animation.samplers, channel.sampler).output);
  const start = jsonEnd + 8 + (at(bufferViews, bufferView).byteOffset ?? 0) + byteOffset;
  const key = (index: number) =>
    new Quaternion().fromArray(
      [0, 4, 8, 12].map((part) => glb.readFloatLE(start + 16 * index + part)),
    );
  const steps = 64;
  return Array.from({ length: (count - 1) * steps }, (_, i) =>
    key(Math.floor(i / steps)).slerp(key(Math.floor(i / steps) + 1), (i % steps) / steps),
  );
}
