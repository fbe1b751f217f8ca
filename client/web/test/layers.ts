// Samples of an animator, written by hand.
import type { ClipSample, LayerSample } from "../src/sample";

export const clipOf = (name: string, rest: Partial<ClipSample> = {}): ClipSample => ({
  name,
  animation: name,
  time: 0,
  length: 1,
  weight: 1,
  rootMotion: false,
  mirrored: false,
  frame: undefined,
  ...rest,
});

export const layerOf = (clips: ClipSample[], weight = 1): LayerSample => ({
  name: "Base",
  state: "State",
  path: "State",
  entered: 0,
  fade: 0,
  clips,
  weight,
  additive: false,
  mask: undefined,
});
