// Which character a ray from the camera points at.
import { Box3, type Ray, Vector3 } from "three";
import type { Character } from "./character_manager";

/** Metres. Wider than a body, since a moving target is hard to hit. */
const reach = 0.8;

export function characterUnder(ray: Ray, characters: Iterable<Character>): Character | undefined {
  let best: Character | undefined;
  let leastMiss = Infinity;
  for (const character of characters) {
    const { sample, art } = character;
    const centre = new Vector3(0, art.height / 2, 0).add(sample.position);
    const box = new Box3().setFromCenterAndSize(
      centre,
      new Vector3(2 * reach, art.height + reach, 2 * reach),
    );
    const miss = ray.distanceToPoint(centre);
    if (ray.intersectsBox(box) && miss < leastMiss) [best, leastMiss] = [character, miss];
  }
  return best;
}
