// Turns the pointer into a game's angle, point and entity controls, and draws the aim marker.
import type { Client, KindInfo } from "@statecast/client";
import {
  CircleGeometry,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  RingGeometry,
  type Vector2,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { CharacterManager } from "../characters/character_manager";
import { characterUnder } from "../characters/pointing";
import { isHealth } from "../hud/values";
import type { Stage } from "../scene/stage";

/** Metres. A pointer in the sky aims at what is this far along its ray. */
const skyDistance = 100;
const [plainColour, targetColour] = [0xffffff, 0xff6a55];

/** In degrees, of a direction along the world's X and Z. */
export const yawOf = (x: number, z: number) => MathUtils.radToDeg(Math.atan2(x, z));

/** Arrows and zones would only get in the way. */
const isTarget = ({ playable, variables }: KindInfo) => playable || variables.some(isHealth);

export class Aim {
  readonly mark = new Mesh(
    mergeGeometries([new RingGeometry(0.3, 0.38, 32), new CircleGeometry(0.07, 12)])
      .rotateX(-Math.PI / 2)
      .translate(0, 0.05, 0),
    new MeshBasicMaterial({ transparent: true, opacity: 0.85, depthWrite: false }),
  );
  /** In normalised device coordinates. Absent until it moves, and again once a stick takes over. */
  private pointer: Vector2 | undefined;
  /** Whether the last update found a target under the pointer. */
  isOnTarget = false;

  constructor(
    public client: Client,
    private readonly characters: CharacterManager,
    private readonly stage: () => Stage,
  ) {
    this.mark.name = "cursor";
  }

  pointAt(pointer: Vector2): void {
    this.pointer = pointer;
  }

  /** Forgets the pointer until it moves again. */
  withdraw(): void {
    this.pointer = undefined;
  }

  /** Aims at a yaw, in degrees, until the pointer moves again. */
  face(yaw: number): void {
    this.withdraw();
    this.setAngles(yaw);
  }

  /** Call it on each frame, since the world moves under a still pointer. */
  update(): void {
    this.mark.visible = this.isOnTarget = false;
    const { game } = this.client;
    if (!this.pointer || !game) return;
    const stage = this.stage();
    const ray = stage.camera.rayThrough(this.pointer);
    const { player } = game;
    const pointed = characterUnder(
      ray,
      [...this.characters.all.values()].filter(
        ({ entity, kind }) => entity !== player && isTarget(kind),
      ),
    );
    this.isOnTarget = pointed !== undefined;
    const point = stage.pointUnder(ray);
    for (const { name, type } of game.controls) {
      if (type === "point" && point) this.client.setPoint(name, point);
      if (type === "entity") this.client.setEntity(name, pointed?.entity ?? 0);
    }

    // Pointing at a body aims at the body, not at the ground behind it.
    const target = pointed?.sample.position;
    const spot = target ?? point;
    const from = this.characters.all.get(player)?.sample.position ?? stage.camera.target;
    const to = spot ?? ray.at(skyDistance, new Vector3());
    this.setAngles(yawOf(to.x - from.x, to.z - from.z));
    if (!spot) return;
    this.mark.visible = true;
    stage.placeMark(this.mark, spot, pointed?.art.height ?? 0);
    this.mark.scale.set(target ? 2 : 1, 1, target ? 2 : 1);
    this.mark.material.color.set(target ? targetColour : plainColour);
  }

  private setAngles(yaw: number): void {
    for (const { name, type } of this.client.game?.controls ?? []) {
      if (type === "angle") this.client.setAngle(name, yaw);
    }
  }
}
