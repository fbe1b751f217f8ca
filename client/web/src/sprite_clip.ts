// Picks the one clip that a sprite shows, since a sprite cannot blend.
import type { ClipSample, LayerSample } from "./sample.js";

/**
 * The clip of most weight, in the last layer that shows a clip. A layer shows none if it has no
 * weight, or if most of its weight is in an empty state. A tie goes to the current state.
 */
export function spriteClip(layers: readonly LayerSample[]): ClipSample | undefined {
  let shown: ClipSample | undefined;
  for (const { weight, clips } of layers) {
    if (weight <= 0 || clips.length === 0) continue;
    const heaviest = clips.reduce((best, clip) => (clip.weight > best.weight ? clip : best));
    if (heaviest.name !== "") shown = heaviest;
  }
  return shown;
}
