// Reads colours as Tiled writes them.
import { Vector4 } from "three";

/** From "#RRGGBB" or "#AARRGGBB" to red, green, blue and alpha, each from 0 to 1. */
export function parseColour(text: string): Vector4 {
  const argb = parseInt(text.replace("#", "").padStart(8, "f"), 16);
  return new Vector4(...[16, 8, 0, 24].map((shift) => ((argb >>> shift) & 255) / 255));
}
