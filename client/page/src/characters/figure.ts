// The default character: a jointed figure, 1.8 m tall and facing +Z, in one skinned mesh.
import {
  Bone,
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  type ColorRepresentation,
  ConeGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  Group,
  MeshLambertMaterial,
  type Object3D,
  Skeleton,
  SkinnedMesh,
  Sphere,
  SphereGeometry,
  TorusGeometry,
  Uint8BufferAttribute,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

/** Metres. */
export const figureHeight = 1.8;
export const figureWidth = 0.8;
export const hipHeight = 0.86;

/** Each bone's parent, and its offset from the parent. Left is +X. */
const joints = {
  hips: ["", 0, hipHeight, 0],
  spine: ["hips", 0, 0.06, 0],
  chest: ["spine", 0, 0.18, 0],
  head: ["chest", 0, 0.3, 0],
  upperarm_l: ["chest", 0.29, 0.21, 0],
  lowerarm_l: ["upperarm_l", 0, -0.27, 0],
  hand_l: ["lowerarm_l", 0, -0.26, 0],
  upperarm_r: ["chest", -0.29, 0.21, 0],
  lowerarm_r: ["upperarm_r", 0, -0.27, 0],
  hand_r: ["lowerarm_r", 0, -0.26, 0],
  upperleg_l: ["hips", 0.115, -0.04, 0],
  lowerleg_l: ["upperleg_l", 0, -0.38, 0],
  foot_l: ["lowerleg_l", 0, -0.35, 0],
  upperleg_r: ["hips", -0.115, -0.04, 0],
  lowerleg_r: ["upperleg_r", 0, -0.38, 0],
  foot_r: ["lowerleg_r", 0, -0.35, 0],
} as const;

export type Joint = keyof typeof joints;
export const jointNames = Object.keys(joints) as Joint[];

/** A rigid shape, placed from the bone that carries it. */
type Piece = readonly [Joint, ColorRepresentation, BufferGeometry];

const steel = 0xd5dbe4;
const leather = 0x5a4032;
const dark = 0x2b3040;
const brass = 0xf0bd52;

const box = (x: number, y: number, z: number) => new BoxGeometry(x, y, z);
const ball = (radius: number) => new SphereGeometry(radius, 10, 7);
const drum = (top: number, bottom: number, height: number) =>
  new CylinderGeometry(top, bottom, height, 10);
const limb = (radius: number, length: number) =>
  new CapsuleGeometry(radius, length - radius, 2, 8).translate(0, -length / 2, 0);

function body(colour: Color): Piece[] {
  const shade = colour.clone().multiplyScalar(0.55);
  return [
    ["hips", shade, drum(0.19, 0.26, 0.24).scale(1, 1, 0.78).translate(0, -0.08, 0)],
    ["spine", leather, drum(0.2, 0.2, 0.08).scale(1, 1, 0.78)],
    ["spine", brass, box(0.08, 0.07, 0.03).translate(0, 0, 0.155)],
    ["spine", colour, drum(0.21, 0.18, 0.2).scale(1, 1, 0.75).translate(0, 0.12, 0)],
    ["chest", colour, drum(0.26, 0.21, 0.24).scale(1, 1, 0.72).translate(0, 0.12, 0)],
    ["chest", shade, drum(0.11, 0.26, 0.08).scale(1, 1, 0.72).translate(0, 0.28, 0)],
    ["head", steel, new CapsuleGeometry(0.18, 0.07, 4, 10).translate(0, 0.19, 0)],
    ["head", dark, box(0.25, 0.055, 0.1).translate(0, 0.21, 0.135)],
    ["head", dark, box(0.05, 0.15, 0.08).translate(0, 0.14, 0.145)],
    ["head", colour, ball(0.17).scale(0.22, 0.8, 1.15).translate(0, 0.36, -0.06)],
    ...(["l", "r"] as const).flatMap((side): Piece[] => [
      [`upperarm_${side}`, steel, ball(0.115).scale(1, 0.85, 1)],
      [`upperarm_${side}`, shade, limb(0.068, 0.27)],
      [`lowerarm_${side}`, steel, limb(0.064, 0.24)],
      [`hand_${side}`, leather, ball(0.075)],
      [`upperleg_${side}`, dark, limb(0.092, 0.38)],
      [`lowerleg_${side}`, steel, ball(0.085).translate(0, 0, 0.02)],
      [`lowerleg_${side}`, leather, limb(0.08, 0.36)],
      [`foot_${side}`, leather, box(0.14, 0.1, 0.27).translate(0, -0.04, 0.05)],
    ]),
  ];
}

function sword(colour: Color): Piece[] {
  const forward = (shape: BufferGeometry) => shape.rotateX(Math.PI / 2);
  const outward = (shape: BufferGeometry) => shape.rotateZ(-Math.PI / 2).translate(0.1, -0.15, 0);
  return [
    ["hand_r", brass, box(0.05, 0.24, 0.04).translate(0, 0, 0.09)],
    [
      "hand_r",
      0xf4f7fb,
      forward(new CylinderGeometry(0.045, 0.055, 0.62, 4).scale(0.4, 1, 1)).translate(0, 0, 0.42),
    ],
    [
      "hand_r",
      0xf4f7fb,
      forward(new ConeGeometry(0.045, 0.12, 4).scale(0.4, 1, 1)).translate(0, 0, 0.79),
    ],
    ["lowerarm_l", steel, outward(drum(0.27, 0.27, 0.03))],
    ["lowerarm_l", colour, outward(drum(0.21, 0.235, 0.07))],
    ["lowerarm_l", brass, outward(ball(0.065).translate(0, 0.02, 0))],
  ];
}

/** The bow is upright, and points ahead, when the left arm is held out. */
function bow(colour: Color): Piece[] {
  const [radius, arc] = [0.62, 2];
  const stave = new TorusGeometry(radius, 0.028, 5, 12, arc)
    .rotateZ(-Math.PI / 2 - arc / 2)
    .translate(0, radius, 0);
  const string = box(0.014, 0.014, 2 * radius * Math.sin(arc / 2)).translate(
    0,
    radius * (1 - Math.cos(arc / 2)),
    0,
  );
  const onBack = (shape: BufferGeometry) => shape.rotateZ(0.35).translate(0, 0.1, -0.23);
  return [
    ["hand_l", brass, stave.rotateY(Math.PI / 2)],
    ["hand_l", steel, string],
    ["chest", leather, onBack(drum(0.08, 0.06, 0.5))],
    ["chest", colour, onBack(drum(0.08, 0.04, 0.16).translate(0, 0.33, 0))],
  ];
}

const weapons = { sword, bow };
export type Weapon = keyof typeof weapons;

/** Build one figure for each look, and clone it with SkeletonUtils. */
export function buildFigure(colour: Color, weapon: Weapon | undefined): Object3D {
  const root = new Group();
  const bones = jointNames.map((name) => {
    const [parent, x, y, z] = joints[name];
    const bone = Object.assign(new Bone(), { name });
    bone.position.set(x, y, z);
    (parent ? root.getObjectByName(parent) : root)?.add(bone);
    return bone;
  });
  root.updateMatrixWorld(true);

  const shapes = [...body(colour), ...(weapon ? weapons[weapon](colour) : [])].map(
    ([joint, tint, shape]) => {
      const index = jointNames.indexOf(joint);
      const everywhere = (values: number[]) =>
        Array<number[]>(shape.getAttribute("position").count).fill(values).flat();
      return shape
        .applyMatrix4((bones[index] ?? root).matrixWorld)
        .setAttribute("color", new Float32BufferAttribute(everywhere(new Color(tint).toArray()), 3))
        .setAttribute("skinIndex", new Uint8BufferAttribute(everywhere([index, 0, 0, 0]), 4))
        .setAttribute("skinWeight", new Float32BufferAttribute(everywhere([1, 0, 0, 0]), 4));
    },
  );
  const mesh = new SkinnedMesh(
    mergeGeometries(shapes),
    new MeshLambertMaterial({ vertexColors: true }),
  );
  mesh.bind(new Skeleton(bones));
  mesh.boundingSphere = new Sphere(new Vector3(0, 1, 0), 2);
  return root.add(mesh);
}
