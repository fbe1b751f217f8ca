// Converts between the game's metres and the pixels of a tile map, which run right and down.
import type { Vector } from "./sample.js";

export interface Pixel {
  readonly x: number;
  readonly y: number;
}

/** How a level is laid out in pixels. A game's `level` is one. */
export interface Projection {
  readonly view: "top" | "side" | undefined;
  readonly pixelsPerMetre: number;
}

/** Where a position is drawn. Height goes up the screen in both views, and a side view has no Z. */
export function toPixels({ x, y, z }: Vector, { pixelsPerMetre }: Projection): Pixel {
  return { x: x * pixelsPerMetre, y: (z - y) * pixelsPerMetre };
}

/** The place that a pixel shows. In a top view, that place is on the floor. */
export function toMetres(pixel: Pixel, { view, pixelsPerMetre }: Projection): Vector {
  const [x, down] = [pixel.x / pixelsPerMetre, pixel.y / pixelsPerMetre];
  return view === "side" ? { x, y: -down, z: 0 } : { x, y: 0, z: down };
}
