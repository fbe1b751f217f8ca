// Draws a kind with a 3D model, which is the game's own or a default one.
import { Puppet } from "@statecast/client/three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { memoise } from "../memoise";
import { untextureShadow } from "../scene/shadows";
import type { Art, ArtLoader } from "./art";
import { findClip } from "./clip_names";
import { loadLook, type Look, withoutParts } from "./looks";

export const modelArt = ({ model, clips, height }: Look): Art => ({
  isSprite: false,
  shared: model,
  height,
  createActor() {
    const body = clone(model);
    body.traverse(untextureShadow);
    return new Puppet(body, clips, findClip);
  },
});

/** It fetches each file once, however many kinds use it. */
export function modelLoader(): ArtLoader {
  const load = memoise((path: string) => loadLook(`.${path}`));
  return ({ model, hiddenParts }) =>
    model === undefined
      ? undefined
      : load(model).then((look) => modelArt(withoutParts(look, hiddenParts)));
}
