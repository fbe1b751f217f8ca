// Metres and pixels, in both views.
import { expect, test } from "vitest";
import { type Projection, toMetres, toPixels } from "../src/pixels";

const side: Projection = { view: "side", pixelsPerMetre: 16 };
const top: Projection = { view: "top", pixelsPerMetre: 32 };

test("in a side view, heights in the map are negative", () => {
  expect(toPixels({ x: 2, y: -3.5, z: 0 }, side)).toEqual({ x: 32, y: 56 });
  expect(toMetres({ x: 32, y: 56 }, side)).toEqual({ x: 2, y: -3.5, z: 0 });
});

test("in a top view, Z runs down the screen", () => {
  expect(toPixels({ x: 2, y: 0, z: 3 }, top)).toEqual({ x: 64, y: 96 });
  expect(toMetres({ x: 64, y: 96 }, top)).toEqual({ x: 2, y: 0, z: 3 });
});

test("in a top view, height lifts a position up the screen", () => {
  expect(toPixels({ x: 2, y: 0.5, z: 3 }, top)).toEqual({ x: 64, y: 80 });
});
