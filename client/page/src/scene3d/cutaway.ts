// Dissolves the level and the scenery where they would hide the player from the camera.
import { type Material, MathUtils, Vector3 } from "three";

/** Metres above the player's feet. If a wall hides either, a hole opens. */
const probeHeights = [0.5, 1.6];
/** Metres, as measured at the player. */
const holeRadius = 3;

const declarations = `
  uniform vec3 cutawayFeet;
  uniform float cutawayRadius;
  varying vec4 vCutaway;
`;

/** Dithering needs no sorting, as blending would, so the level stays one opaque mesh. */
const dissolve = (amount: string) => `
  float noise = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
  if (${amount} > noise) discard;
`;

/** A cone from the camera to the player. It spares the floor, and what is beyond the player. */
const wallShader = {
  vertex: "vCutaway = modelMatrix * vec4(transformed, 1.0);",
  fragment: `
    if (cutawayRadius > 0.0) {
      vec3 toPlayer = cutawayFeet + vec3(0.0, 1.0, 0.0) - cameraPosition;
      vec3 toHere = vCutaway.xyz - cameraPosition;
      float depth = max(dot(toHere, toPlayer) / dot(toPlayer, toPlayer), 0.001);
      float inCone = 1.0 - smoothstep(0.7, 1.0, length(toHere / depth - toPlayer) / cutawayRadius);
      float ahead = dot(vCutaway.xz - cutawayFeet.xz, normalize(toPlayer.xz));
      float inFront = (1.0 - smoothstep(0.0, 0.2, ahead)) * step(cutawayFeet.y + 0.15, vCutaway.y);
      ${dissolve("inCone * inFront")}
    }`,
};

/** A whole instance fades as it nears the line on the ground from the camera to the player. */
const sceneryShader = {
  vertex: `
    vec2 toPlayer = cutawayFeet.xz - cameraPosition.xz;
    vec2 toProp = instanceMatrix[3].xz - cameraPosition.xz;
    float along = dot(toProp, toPlayer) / dot(toPlayer, toPlayer);
    float gap = length(toProp - clamp(along, 0.0, 1.0) * toPlayer)
      - cutawayRadius * length(instanceMatrix[0].xyz);
    vCutaway = vec4((1.0 - smoothstep(1.5, 2.5, gap)) * (1.0 - smoothstep(1.0, 1.1, along)));`,
  fragment: dissolve("vCutaway.x"),
};

export class Cutaway {
  private readonly feet = { value: new Vector3() };
  private readonly hole = { value: 0 };

  /** For a material of the level's solids. */
  applyToWalls(material: Material): void {
    this.patch(material, wallShader, this.hole);
  }

  /** For the material of an instanced mesh, whose shape reaches `radius` from its upright axis. */
  applyToScenery(material: Material, radius: number): void {
    this.patch(material, sceneryShader, { value: radius });
  }

  /** `sees` says whether no solid is between the camera and a point. */
  update(feet: Vector3, sees: (point: Vector3) => boolean, seconds: number): void {
    this.feet.value.copy(feet);
    const isHidden = probeHeights.some((height) => !sees(new Vector3(0, height, 0).add(feet)));
    const radius = MathUtils.damp(this.hole.value, isHidden ? holeRadius : 0, 12, seconds);
    this.hole.value = isHidden || radius > 0.05 ? radius : 0;
  }

  private patch(
    material: Material,
    { vertex, fragment }: typeof wallShader,
    radius: { value: number },
  ): void {
    // By default three.js tells programs apart by the text of the function, which is the same.
    material.customProgramCacheKey = () => vertex;
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, { cutawayFeet: this.feet, cutawayRadius: radius });
      const after = (source: string, chunk: string, code: string) =>
        declarations + source.replace(`#include <${chunk}>`, `$&\n${code}`);
      shader.vertexShader = after(shader.vertexShader, "project_vertex", vertex);
      shader.fragmentShader = after(shader.fragmentShader, "clipping_planes_fragment", fragment);
    };
  }
}
