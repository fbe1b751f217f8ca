// The character that the user has clicked on, and the ring that marks it.
import type { Entity } from "@statecast/client";
import { Mesh, MeshBasicMaterial, type Ray, RingGeometry } from "three";
import type { CharacterManager } from "./characters/character_manager";
import { characterUnder } from "./characters/pointing";
import type { Stage } from "./scene/stage";

export class Picker {
  readonly ring = new Mesh(
    new RingGeometry(0.62, 0.74, 40).rotateX(-Math.PI / 2).translate(0, 0.04, 0),
    new MeshBasicMaterial({ color: 0xffc55c }),
  );
  entity: Entity | undefined;

  constructor(private readonly characters: CharacterManager) {}

  /** Returns the character that was picked. A click on nobody changes nothing. */
  pick(ray: Ray): Entity | undefined {
    const entity = characterUnder(ray, this.characters.all.values())?.entity;
    this.entity = entity ?? this.entity;
    return entity;
  }

  update(stage: Stage): void {
    const picked = this.characters.all.get(this.entity ?? 0);
    this.ring.visible = picked !== undefined;
    if (picked) stage.placeMark(this.ring, picked.sample.position, picked.art.height);
  }
}
