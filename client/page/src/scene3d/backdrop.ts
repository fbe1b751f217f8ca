// Woods and hills beyond the edge of the ground, where nobody can go. They mark that edge.
import type { Level } from "@statecast/client";
import {
  type BufferGeometry,
  Color,
  ConeGeometry,
  IcosahedronGeometry,
  InstancedMesh,
  MathUtils,
  MeshLambertMaterial,
  Object3D,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Cutaway } from "./cutaway";

interface PropType {
  readonly shape: BufferGeometry;
  /** How far the shape reaches from its upright axis. */
  readonly radius: number;
  readonly colours: readonly [number, number];
  readonly count: number;
  /** Metres: from the edge, and by which the shape is scaled. */
  readonly margins: readonly [number, number];
  readonly sizes: readonly [number, number];
}

const tier = (radius: number, bottom: number) =>
  new ConeGeometry(radius, 0.5, 6, 1, true).translate(0, bottom + 0.25, 0);

function scatter(
  { width, depth }: Level,
  cutaway: Cutaway,
  { shape, radius, colours, count, margins, sizes }: PropType,
): Object3D {
  const mesh = new InstancedMesh(shape, new MeshLambertMaterial({ flatShading: true }), count);
  cutaway.applyToScenery(mesh.material, radius);
  const between = ([low, high]: readonly [number, number]) =>
    MathUtils.lerp(low, high, MathUtils.seededRandom());
  const place = new Object3D();
  for (let i = 0; i < count; i++) {
    const [margin, along, side] = [between(margins), between([-1, 1]), i % 4 < 2 ? -1 : 1];
    const [x, z] = i % 2 === 0 ? [along, side] : [side, along];
    place.position.set(x * (width / 2 + margin), 0, z * (depth / 2 + margin));
    place.rotation.y = between([0, Math.PI]);
    place.scale.setScalar(between(sizes));
    place.updateMatrix();
    mesh.setMatrixAt(i, place.matrix);
    mesh.setColorAt(i, new Color(colours[0]).lerp(new Color(colours[1]), between([0, 1])));
  }
  return mesh;
}

export function buildBackdrop(level: Level, cutaway: Cutaway): Object3D[] {
  // Every tab sees the same land.
  MathUtils.seededRandom(1);
  const fir = mergeGeometries([tier(0.3, 0), tier(0.24, 0.25), tier(0.17, 0.5)]);
  const hill = new IcosahedronGeometry(1, 1).scale(1, 0.36, 0.8);
  return [
    scatter(level, cutaway, {
      shape: fir,
      radius: 0.3,
      colours: [0x2f6b4a, 0x6b9a48],
      count: 280,
      margins: [3, 30],
      sizes: [4.5, 9.5],
    }),
    scatter(level, cutaway, {
      shape: hill,
      radius: 1,
      colours: [0x5c8a62, 0x86a566],
      count: 24,
      margins: [85, 130],
      sizes: [35, 65],
    }),
  ];
}
