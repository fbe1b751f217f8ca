// A posed character for each entity in view.
import type { Client, Entity, GameInfo, KindInfo, Sample } from "@statecast/client";
import { Puppet } from "@statecast/client/three";
import { type Color, Group, SkinnedMesh } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { Discard } from "../scene/disposal";
import { findClip } from "./clip_names";
import type { Look } from "./looks";
import { type Costume, Wardrobe } from "./appearance_cache";

export interface Character {
  readonly entity: Entity;
  readonly kind: KindInfo;
  readonly colour: Color;
  /** Metres. */
  readonly height: number;
  readonly sample: Sample;
}

interface Actor extends Character {
  readonly look: Look;
  readonly puppet: Puppet;
  sample: Sample;
}

/** The room's machine, and those that are drawn as their blockers. */
const bodilessOf = ({ room, level }: GameInfo) =>
  new Set([room, ...level.blockers.map(({ entity }) => entity)]);

export class Cast {
  readonly root = new Group();
  private readonly actors = new Map<Entity, Actor>();
  private readonly wardrobe: Wardrobe;
  private bodiless: ReadonlySet<Entity>;

  constructor(game: GameInfo, discard: Discard, warn: (message: string) => void) {
    this.wardrobe = new Wardrobe(game, discard, warn);
    this.bodiless = bodilessOf(game);
  }

  reload(game: GameInfo): void {
    for (const entity of this.actors.keys()) this.dismiss(entity);
    this.wardrobe.reload(game);
    this.bodiless = bodilessOf(game);
  }

  get characters(): ReadonlyMap<Entity, Character> {
    return this.actors;
  }

  update(client: Client): void {
    const gone = new Set(this.actors.keys());
    for (const entity of client.entities) {
      if (this.bodiless.has(entity)) continue;
      const sample = entity === client.game?.player ? client.samplePlayer() : client.sample(entity);
      const costume = sample && this.wardrobe.costumeOf(sample);
      if (!sample || !costume) continue;
      gone.delete(entity);
      const known = this.actors.get(entity);
      const fits = known?.look === costume.look && known.colour === costume.colour;
      const actor = fits ? known : this.dress(entity, sample, costume);
      actor.sample = sample;
      actor.puppet.show(sample);
    }
    for (const entity of gone) this.dismiss(entity);
  }

  private dress(entity: Entity, sample: Sample, costume: Costume): Actor {
    this.dismiss(entity);
    const { model, clips, height } = costume.look;
    const puppet = new Puppet(
      Object.assign(clone(model), { name: `entity ${entity}` }),
      clips,
      findClip,
    );
    const actor = { ...costume, entity, height, sample, puppet };
    this.root.add(puppet.root);
    this.actors.set(entity, actor);
    return actor;
  }

  private dismiss(entity: Entity): void {
    const body = this.actors.get(entity)?.puppet.root.removeFromParent();
    // Shapes and materials are shared, but each skeleton has a texture of its own.
    body?.traverse((node) => {
      if (node instanceof SkinnedMesh) node.skeleton.dispose();
    });
    this.actors.delete(entity);
  }
}
