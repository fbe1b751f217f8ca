// The level's mesh and its ground. Faint patterns give plain faces a scale.
import type { Level } from "@statecast/client";
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  PlaneGeometry,
  ShapeGeometry,
  Shape,
  Vector2,
  Vector3,
} from "three";
import { pattern } from "../scene/pattern";
import { untextureShadow } from "../scene/shadows";
import { buildBackdrop } from "./backdrop";
import type { Cutaway } from "./cutaway";

const grass = 0x7da354;
const outskirts = 0x62894a;
/** Metres after which a pattern repeats. */
const masonrySize = 6;
const lawnSize = 32;

/** From 0 to 1, and the same all over one cell of a grid. */
const noise = (x: number, y: number) =>
  MathUtils.seededRandom(Math.floor(x) * 7919 + Math.floor(y) * 104_729);

function masonry(u: number, v: number): number {
  const row = v * 8;
  const column = (u * 4 + (Math.floor(row) % 2) / 2) % 4;
  const isJoint = row % 1 < 0.04 || column % 1 < 0.02;
  return isJoint ? 0.66 : 1 - 0.17 * noise(column, row);
}

function lawn(u: number, v: number): number {
  const isDark = (Math.floor(u * 16) + Math.floor(v * 16)) % 2 === 0;
  return 1 - (isDark ? 0.06 : 0) - 0.08 * noise(u * 16, v * 16);
}

function buildSolids({ vertices, triangles, colours }: Level, cutaway: Cutaway): Mesh {
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(vertices, 3))
    .setIndex(new BufferAttribute(triangles, 1))
    .toNonIndexed();
  geometry.computeVertexNormals();

  const tints = new BufferAttribute(new Float32Array(3 * triangles.length), 3);
  const uvs = new BufferAttribute(new Float32Array(2 * triangles.length), 2);
  const [point, normal, colour] = [new Vector3(), new Vector3(), new Color()];
  for (let i = 0; i < triangles.length; i++) {
    tints.setXYZ(
      i,
      ...(colour.setHex(colours[Math.floor(i / 3)] ?? 0).toArray() as [number, number, number]),
    );
    point.fromBufferAttribute(geometry.getAttribute("position"), i).divideScalar(masonrySize);
    normal.fromBufferAttribute(geometry.getAttribute("normal"), i);
    if (Math.abs(normal.y) > 0.6) uvs.setXY(i, point.x, point.z / 2);
    else uvs.setXY(i, Math.abs(normal.x) > Math.abs(normal.z) ? point.z : point.x, point.y);
  }
  geometry.setAttribute("color", tints).setAttribute("uv", uvs);

  const mesh = new Mesh(
    geometry,
    new MeshLambertMaterial({ vertexColors: true, map: pattern(masonry) }),
  );
  cutaway.applyToWalls(mesh.material);
  mesh.castShadow = mesh.receiveShadow = true;
  untextureShadow(mesh);
  return mesh;
}

/** The ground, and darker land from its edge to the horizon. */
function buildGround({ width, depth }: Level): Mesh[] {
  const map = pattern(lawn);
  map.repeat.set(width / lawnSize, depth / lawnSize);
  // This lets a floor that lies exactly on the ground win over it.
  const offset = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
  const corners = (margin: number) =>
    [-1, 1].flatMap((x) =>
      [x, -x].map((y) => new Vector2(x * (width / 2 + margin), y * (depth / 2 + margin))),
    );
  const surround = new Shape(corners(500));
  surround.holes.push(new Shape(corners(0)));
  return [
    new Mesh(
      new PlaneGeometry(width, depth),
      new MeshLambertMaterial({ color: grass, map, ...offset }),
    ),
    new Mesh(new ShapeGeometry(surround), new MeshLambertMaterial({ color: outskirts })),
  ].map((mesh) => Object.assign(mesh.rotateX(-Math.PI / 2), { receiveShadow: true }));
}

/** `solids` is what the camera avoids. */
export function buildLevel(level: Level, cutaway: Cutaway): { solids: Mesh; land: Object3D[] } {
  const land = level.ground ? [...buildGround(level), ...buildBackdrop(level, cutaway)] : [];
  for (const part of land) part.position.add(level.centre);
  return { solids: buildSolids(level, cutaway), land };
}
