import { Box2, Triangle, Vector2, Vector3 } from "three";
import { expect, test } from "vitest";
import { at } from "../../web/test/at";
import { type Edge, fillOf } from "../src/scene2d/outline";

type Point = readonly [number, number];

/** Clockwise on the screen for a solid, and anticlockwise for a hole. */
const loop = (...points: Point[]): Edge[] =>
  points.map(([x0, y0], i) => {
    const [x1, y1] = at(points, (i + 1) % points.length);
    return { x0, y0, x1, y1 };
  });

const box = (left: number, top: number, right: number, bottom: number) =>
  loop([left, top], [right, top], [right, bottom], [left, bottom]);

function filledArea(outline: Edge[], right = 100): number {
  const area = new Box2(new Vector2(), new Vector2(right, 100));
  const points = fillOf(outline, area).map(({ x, y }) => new Vector3(x, y));
  let sum = 0;
  for (let i = 0; i < points.length; i += 3)
    sum += new Triangle().setFromPointsAndIndices(points, i, i + 1, i + 2).getArea();
  return sum;
}

test("slopes and overlapping solids are filled once, and holes are not", () => {
  expect(filledArea(loop([0, 4], [4, 0], [4, 4]))).toBe(8);
  expect(filledArea([...box(0, 0, 2, 1), ...box(1, 0, 4, 2)])).toBe(7);
  expect(filledArea([...box(0, 0, 5, 5), ...box(3, 1, 1, 3)])).toBe(21);
});

test("nothing is filled under a one-way platform, or beyond the area", () => {
  expect(filledArea([{ x0: 1, y0: 1, x1: 3, y1: 1, isOneWay: true }, ...box(0, 4, 5, 5)])).toBe(5);
  expect(filledArea(box(-10, 0, 10, 1), 3)).toBe(3);
});
