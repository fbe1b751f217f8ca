// Takes the root's travel out of a clip whose root motion the server has already applied.
import {
  type AnimationClip,
  type KeyframeTrack,
  type Object3D,
  Matrix4,
  PropertyBinding,
  Vector3,
} from "three";

/** A root that goes no further than this from its start only sways. */
const swayMetres = 0.02;

interface Root {
  readonly trackName: string;
  /** The model's up, in the space of the track's values. */
  readonly up: Vector3;
}

/** A cubic track keeps each value between its two slopes. */
function valuesOf(track: KeyframeTrack): Vector3[] {
  return Array.from({ length: track.values.length / 3 }, (_, i) =>
    new Vector3().fromArray(track.values, 3 * i),
  );
}

const isCubic = (track: KeyframeTrack) => track.getValueSize() === 9;
const startOf = (track: KeyframeTrack) =>
  new Vector3().fromArray(track.values, isCubic(track) ? 3 : 0);
const isSlope = (track: KeyframeTrack, index: number) => isCubic(track) && index % 3 !== 1;

/** As the server chooses it: the topmost node that any clip moves along the ground. */
export function findRoot(model: Object3D, clips: readonly AnimationClip[]): Root | undefined {
  let found: (Root & { depth: number }) | undefined;
  for (const track of clips.flatMap((clip) => clip.tracks)) {
    const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
    const node = PropertyBinding.findNode(model, nodeName) as Object3D | null;
    if (propertyName !== "position" || !node) continue;
    const toModel = new Matrix4();
    let depth = 0;
    for (let above = node.parent; above && above !== model; above = above.parent, depth++) {
      above.updateMatrix();
      toModel.premultiply(above.matrix);
    }
    if (found && found.depth <= depth) continue;
    const start = startOf(track).applyMatrix4(toModel);
    const moves = valuesOf(track).some((value, i) => {
      const { x, z } = value.applyMatrix4(toModel).sub(start);
      return !isSlope(track, i) && Math.max(Math.abs(x), Math.abs(z)) > swayMetres;
    });
    if (moves)
      found = {
        trackName: track.name,
        up: new Vector3(0, 1, 0).transformDirection(toModel.invert()),
        depth,
      };
  }
  return found;
}

/** A copy of the root's track that only rises and falls. Any other track is returned as it is. */
export function inPlace(track: KeyframeTrack, root: Root | undefined): KeyframeTrack {
  if (track.name !== root?.trackName) return track;
  const copy = track.clone();
  const ground = startOf(track).projectOnPlane(root.up);
  valuesOf(track).forEach((value, i) => {
    value.projectOnVector(root.up);
    if (!isSlope(track, i)) value.add(ground);
    value.toArray(copy.values, 3 * i);
  });
  return copy;
}
