// Creates, animates and removes a character for each entity in view.
import type { Client, Entity, GameInfo, KindInfo, Sample } from "@statecast/client";
import { type Color, Group, SkinnedMesh } from "three";
import type { Discard } from "../scene/disposal";
import { type Appearance, AppearanceCache } from "./appearance_cache";
import type { Actor, Art, ArtLoader } from "./art";

export interface Character {
  readonly entity: Entity;
  readonly kind: KindInfo;
  readonly colour: Color;
  readonly art: Art;
  readonly sample: Sample;
}

interface AnimatedCharacter extends Character {
  readonly actor: Actor;
  sample: Sample;
}

const blockersOf = ({ level }: GameInfo) => new Set(level.blockers.map(({ entity }) => entity));

export class CharacterManager {
  readonly root = new Group();
  private readonly animated = new Map<Entity, AnimatedCharacter>();
  private readonly appearances: AppearanceCache;
  /** Unless it has a sprite, such an entity is drawn as its blocker alone. */
  private blockers: ReadonlySet<Entity>;

  constructor(
    game: GameInfo,
    loadArt: ArtLoader,
    discard: Discard,
    warn: (message: string) => void,
  ) {
    this.appearances = new AppearanceCache(game, loadArt, discard, warn);
    this.blockers = blockersOf(game);
  }

  /** With `keepsArt`, each kind has its old art until the new art has loaded. */
  reload(game: GameInfo, loadArt: ArtLoader, keepsArt: boolean): void {
    for (const entity of this.animated.keys()) this.remove(entity);
    if (!keepsArt) this.appearances.dropArt();
    this.appearances.reload(game, loadArt);
    this.blockers = blockersOf(game);
  }

  get all(): ReadonlyMap<Entity, Character> {
    return this.animated;
  }

  update(client: Client): void {
    const gone = new Set(this.animated.keys());
    for (const entity of client.entities) {
      if (entity === client.game?.room) continue;
      const sample = entity === client.game?.player ? client.samplePlayer() : client.sample(entity);
      const appearance = sample && this.appearances.appearanceOf(sample);
      if (!sample || !appearance) continue;
      if (this.blockers.has(entity) && !appearance.art.isSprite) continue;
      gone.delete(entity);
      const known = this.animated.get(entity);
      const fits = known?.art === appearance.art && known.colour === appearance.colour;
      const character = fits ? known : this.createCharacter(entity, sample, appearance);
      character.sample = sample;
      character.actor.show(sample);
    }
    for (const entity of gone) this.remove(entity);
  }

  private createCharacter(
    entity: Entity,
    sample: Sample,
    appearance: Appearance,
  ): AnimatedCharacter {
    this.remove(entity);
    const actor = appearance.art.createActor();
    actor.root.name = `entity ${entity}`;
    const character = { ...appearance, entity, sample, actor };
    this.root.add(actor.root);
    this.animated.set(entity, character);
    return character;
  }

  private remove(entity: Entity): void {
    const body = this.animated.get(entity)?.actor.root.removeFromParent();
    // Shapes and materials are shared, but each skeleton has a texture of its own.
    body?.traverse((node) => {
      if (node instanceof SkinnedMesh) node.skeleton.dispose();
    });
    this.animated.delete(entity);
  }
}
