// Frees the GPU resources of objects that are no longer drawn.
import { InstancedMesh, Light, type Mesh, type Object3D, SkinnedMesh, Texture } from "three";

/** Takes an object out of the scene for good. */
export type Discard = (object: Object3D) => void;

/** Whatever it shares with an object that is still drawn is only uploaded again. */
export function dispose(object: Object3D): void {
  object.traverse((node) => {
    if (node instanceof InstancedMesh || node instanceof Light) node.dispose();
    if (node instanceof SkinnedMesh) node.skeleton.dispose();
    if (!("geometry" in node && "material" in node)) return;
    const { geometry, material } = node as Mesh;
    geometry.dispose();
    for (const each of [material].flat()) {
      for (const part of Object.values(each)) if (part instanceof Texture) part.dispose();
      each.dispose();
    }
  });
}
