// Finds the outline of a level's solids on the map, and the shapes that it encloses.
import type { Level } from "@statecast/client";
import { type Box2, Triangle, Vector2, Vector3 } from "three";
import type { ViewPlane } from "./view_plane";

/** In metres, right and down. The solid is on its right, seen on the screen from its start. */
export interface Edge {
  readonly x0: number;
  readonly y0: number;
  readonly x1: number;
  readonly y1: number;
  /** The top of a platform that encloses nothing. */
  readonly isOneWay?: boolean;
}

/** Of `Level.surfaces`. */
const oneWay = 2;

/** The faces that stand out of the map's plane, each of which is seen as a line. */
export function outlineOf(
  { vertices, triangles, surfaces }: Level,
  { down, normal }: ViewPlane,
): Edge[] {
  const edges: Edge[] = [];
  const face = new Triangle();
  const corners = [face.a, face.b, face.c];
  const outward = new Vector3();
  for (let first = 0; first < triangles.length; first += 3) {
    corners.forEach((corner, i) => corner.fromArray(vertices, 3 * (triangles[first + i] ?? 0)));
    if (Math.abs(face.getNormal(outward).dot(normal)) > 1e-3) continue;
    // Of a wall's two triangles, one has the edge that is nearest to the camera.
    const nearest = Math.max(face.a.dot(normal), face.b.dot(normal), face.c.dot(normal));
    const isNear = (corner: Vector3) => corner.dot(normal) === nearest;
    const [from, to] = isNear(face.b)
      ? isNear(face.a)
        ? [face.a, face.b]
        : [face.b, face.c]
      : [face.c, face.a];
    if (!isNear(from) || !isNear(to)) continue;
    const isOneWay = surfaces[first / 3] === oneWay;
    edges.push({ x0: from.x, y0: from.dot(down), x1: to.x, y1: to.dot(down), isOneWay });
  }
  return edges;
}

const heightAt = ({ x0, y0, x1, y1 }: Edge, x: number) => y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);

/** Whether the solid is below it. */
const isTop = ({ x0, x1 }: Edge) => x1 > x0;

/**
 * Triangles that fill the solids within the area. It cuts the area into upright strips that hold no
 * corner, and fills each strip wherever more top edges than bottom edges are above.
 */
export function fillOf(outline: readonly Edge[], { min, max }: Box2): Vector2[] {
  const leftOf = ({ x0, x1 }: Edge) => Math.max(Math.min(x0, x1), min.x);
  const rightOf = ({ x0, x1 }: Edge) => Math.min(Math.max(x0, x1), max.x);
  const waiting = outline
    .filter((edge) => !edge.isOneWay && leftOf(edge) < rightOf(edge))
    .sort((a, b) => leftOf(b) - leftOf(a));
  const cuts = [...new Set([...waiting.map(leftOf), ...waiting.map(rightOf)])];
  cuts.sort((a, b) => a - b);

  const points: Vector2[] = [];
  let crossing: Edge[] = [];
  cuts.forEach((left, index) => {
    const right = cuts[index + 1] ?? left;
    const middle = (left + right) / 2;
    crossing = crossing.filter((edge) => rightOf(edge) > left);
    for (let next = waiting.at(-1); next && leftOf(next) === left; next = waiting.at(-1)) {
      crossing.push(next);
      waiting.pop();
    }
    crossing.sort(
      (a, b) => heightAt(a, middle) - heightAt(b, middle) || Number(isTop(b)) - Number(isTop(a)),
    );
    const open: Edge[] = [];
    for (const edge of crossing) {
      if (isTop(edge)) open.push(edge);
      const top = isTop(edge) ? undefined : open.pop();
      if (!top || open.length > 0) continue;
      const at = (side: Edge, x: number) => new Vector2(x, heightAt(side, x));
      const [a, b, c, d] = [at(top, left), at(top, right), at(edge, left), at(edge, right)];
      if (Math.min(a.y, b.y) < max.y && Math.max(c.y, d.y) > min.y) points.push(a, b, c, c, b, d);
    }
  });
  return points;
}
