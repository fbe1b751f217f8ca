// What draws the entities of a kind, whether that is a model or a sprite sheet.
import type { KindInfo, Sample } from "@statecast/client";
import type { Object3D } from "three";

/** Draws one entity. */
export interface Actor {
  readonly root: Object3D;
  show(sample: Sample): void;
}

export interface Art {
  readonly isSprite: boolean;
  /** Holds the shapes, materials and textures that its actors share. */
  readonly shared: Object3D;
  /** Metres. */
  readonly height: number;
  createActor(): Actor;
}

/** Fetches a kind's own art, for one version of the game. Undefined if the kind has none. */
export type ArtLoader = (kind: KindInfo) => Promise<Art> | undefined;
