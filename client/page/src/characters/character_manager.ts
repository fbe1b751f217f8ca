// Creates, animates and removes a character for each entity in view.
import type { Client, Entity, GameInfo, KindInfo, Sample } from "@statecast/client";
import { Puppet } from "@statecast/client/three";
import { type Color, Group, SkinnedMesh } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { Discard } from "../scene/disposal";
import { findClip } from "./clip_names";
import type { Look } from "./looks";
import { type Appearance, AppearanceCache } from "./appearance_cache";

export interface Character {
  readonly entity: Entity;
  readonly kind: KindInfo;
  readonly colour: Color;
  /** Metres. */
  readonly height: number;
  readonly sample: Sample;
}

interface AnimatedCharacter extends Character {
  readonly look: Look;
  readonly puppet: Puppet;
  sample: Sample;
}

/** Entities that get no character: the room's machine, and entities drawn as blockers. */
const bodilessOf = ({ room, level }: GameInfo) =>
  new Set([room, ...level.blockers.map(({ entity }) => entity)]);

export class CharacterManager {
  readonly root = new Group();
  private readonly animated = new Map<Entity, AnimatedCharacter>();
  private readonly appearances: AppearanceCache;
  private bodiless: ReadonlySet<Entity>;

  constructor(game: GameInfo, discard: Discard, warn: (message: string) => void) {
    this.appearances = new AppearanceCache(game, discard, warn);
    this.bodiless = bodilessOf(game);
  }

  reload(game: GameInfo): void {
    for (const entity of this.animated.keys()) this.remove(entity);
    this.appearances.reload(game);
    this.bodiless = bodilessOf(game);
  }

  get all(): ReadonlyMap<Entity, Character> {
    return this.animated;
  }

  update(client: Client): void {
    const gone = new Set(this.animated.keys());
    for (const entity of client.entities) {
      if (this.bodiless.has(entity)) continue;
      const sample = entity === client.game?.player ? client.samplePlayer() : client.sample(entity);
      const appearance = sample && this.appearances.appearanceOf(sample);
      if (!sample || !appearance) continue;
      gone.delete(entity);
      const known = this.animated.get(entity);
      const fits = known?.look === appearance.look && known.colour === appearance.colour;
      const character = fits ? known : this.createCharacter(entity, sample, appearance);
      character.sample = sample;
      character.puppet.show(sample);
    }
    for (const entity of gone) this.remove(entity);
  }

  private createCharacter(
    entity: Entity,
    sample: Sample,
    appearance: Appearance,
  ): AnimatedCharacter {
    this.remove(entity);
    const { model, clips, height } = appearance.look;
    const puppet = new Puppet(
      Object.assign(clone(model), { name: `entity ${entity}` }),
      clips,
      findClip,
    );
    const character = { ...appearance, entity, height, sample, puppet };
    this.root.add(puppet.root);
    this.animated.set(entity, character);
    return character;
  }

  private remove(entity: Entity): void {
    const body = this.animated.get(entity)?.puppet.root.removeFromParent();
    // Shapes and materials are shared, but each skeleton has a texture of its own.
    body?.traverse((node) => {
      if (node instanceof SkinnedMesh) node.skeleton.dispose();
    });
    this.animated.delete(entity);
  }
}
