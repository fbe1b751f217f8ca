// Keeps textures out of the shadow pass.
import type { Material, MeshDepthMaterial, Object3D } from "three";

/**
 * For whatever casts a shadow and may have a texture. three.js draws all shadows without cut-outs
 * with one material, which would hold on to a texture and upload it again after its disposal.
 */
export function untextureShadow(object: Object3D): void {
  object.onBeforeShadow = (_renderer, _object, _camera, _light, _geometry, depth: Material) => {
    if (depth.alphaTest === 0) (depth as MeshDepthMaterial).map = null;
  };
}
