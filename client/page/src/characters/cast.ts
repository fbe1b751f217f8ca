// A posed character for each entity in view.
import type { Client, Entity, GameInfo, KindInfo, Sample } from "@statecast/client";
import { Puppet } from "@statecast/client/three";
import { type Color, Group, SkinnedMesh } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { findClip } from "./clip_names";
import { colourOf, defaultLook, loadLook, type Look, teamColour, teamOf } from "./looks";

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

interface Costume {
  readonly kind: KindInfo;
  readonly colour: Color;
  /** The default one until the game's model has arrived. */
  look: Look;
}

export class Cast {
  readonly root = new Group();
  private readonly actors = new Map<Entity, Actor>();
  private readonly costumes = new Map<string, Costume>();
  private readonly models = new Map<string, Promise<Look>>();
  /** The room's machine, and those that are drawn as their blockers. */
  private readonly bodiless: ReadonlySet<Entity>;

  constructor(
    private readonly game: GameInfo,
    private readonly warn: (message: string) => void,
  ) {
    this.bodiless = new Set([game.room, ...game.level.blockers.map(({ entity }) => entity)]);
  }

  get characters(): ReadonlyMap<Entity, Character> {
    return this.actors;
  }

  update(client: Client): void {
    const gone = new Set(this.actors.keys());
    for (const entity of client.entities) {
      if (this.bodiless.has(entity)) continue;
      const sample = entity === this.game.player ? client.samplePlayer() : client.sample(entity);
      const costume = sample && this.costumeOf(sample);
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

  private costumeOf(sample: Sample): Costume | undefined {
    const name = sample.kind;
    const kind = this.game.kinds.find((each) => each.name === name);
    if (!kind) return undefined;
    const team = teamOf(kind, sample);
    const key = team === undefined ? name : `${name}\n${team}`;
    const known = this.costumes.get(key);
    if (known) return known;

    const colour = team === undefined ? colourOf(kind, this.game) : teamColour(team, this.game);
    const costume = { kind, colour, look: defaultLook(kind, colour) };
    this.costumes.set(key, costume);
    if (kind.model !== undefined) {
      const loading = this.models.get(kind.model) ?? loadLook(kind.model);
      this.models.set(kind.model, loading);
      loading.then(
        (look) => (costume.look = look),
        (error: unknown) =>
          this.warn(`The model of “${name}” could not be shown. ${String(error)}`),
      );
    }
    return costume;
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
