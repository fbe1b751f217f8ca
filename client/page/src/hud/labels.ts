// The label over each character: its name or its kind, its state and its health.
import type { Entity, GameInfo } from "@statecast/client";
import { MathUtils, type Vector2, Vector3 } from "three";
import type { Character } from "../characters/character_manager";
import { element, setText, tint } from "../dom";
import type { GameCamera } from "../scene/stage";
import { Bar, isHealth, isName, nameOf, stateText } from "./values";

/** In a crowd, only the nearest have labels. */
const mostLabels = 24;

/**
 * A plain shape that never changes, such as an arrow or a zone, has nothing to say. A sprite shows
 * what it is, and a label would hide much of a 2D level.
 */
function hasLabel({ kind: { look, states, variables, playable }, art }: Character): boolean {
  if (variables.some(isHealth)) return true;
  if (art.isSprite) return playable || variables.some(isName);
  return !look || look.shape === "figure" || states.filter(({ leaf }) => leaf).length > 1;
}

class Label {
  readonly element: HTMLElement;
  private readonly who = element("span", "kind");
  private readonly state = element("span", "state");
  private readonly health: Bar | undefined;

  constructor(
    { entity, kind }: Character,
    private readonly own: boolean,
  ) {
    const text = element("div", "", this.who, this.state);
    this.element = element("div", own ? "label own" : "label", text);
    this.element.dataset.entity = String(entity);
    this.element.dataset.kind = kind.name;
    const health = kind.variables.find(isHealth);
    this.health = health && new Bar(health);
    if (this.health) this.element.append(this.health.element);
  }

  update(
    { sample, art, colour }: Character,
    { lens }: GameCamera,
    size: Vector2,
    distance: number,
  ): void {
    const name = nameOf(sample);
    tint(this.element, colour);
    setText(this.who, name ?? (this.own ? "you" : sample.kind));
    this.who.classList.toggle("named", name !== undefined);
    setText(this.state, stateText(sample));
    this.health?.update(sample);
    const { x, y, z } = new Vector3(0, art.height + 0.2, 0).add(sample.position).project(lens);
    this.element.hidden = Math.abs(x) > 1.2 || Math.abs(y) > 1.2 || Math.abs(z) > 1;
    const scale = MathUtils.clamp(1.15 - distance / 90, 0.7, 1);
    const [left, top] = [((1 + x) / 2) * size.x, ((1 - y) / 2) * size.y];
    this.element.style.transform = `translate(${left}px, ${top}px) scale(${scale}) translate(-50%, -100%)`;
    this.element.style.zIndex = String(-Math.round(distance));
  }
}

export class Labels {
  private readonly labels = new Map<Entity, Label>();
  private turn = 0;

  constructor(
    private readonly layer: HTMLElement,
    private readonly game: GameInfo,
    private readonly camera: GameCamera,
  ) {}

  update(characters: readonly Character[], viewSize: Vector2, picked: Entity | undefined): void {
    const { player } = this.game;
    const nearest = characters
      .filter((character) => hasLabel(character) || character.entity === picked)
      .map((character) => ({
        character,
        distance: this.camera.distanceTo(character.sample.position),
      }))
      .sort((a, b) => a.distance - b.distance)
      .filter(
        ({ character: { entity } }, rank) =>
          rank < mostLabels || entity === picked || entity === player,
      );

    const gone = new Map(this.labels);
    for (const { character, distance } of nearest) {
      const { entity } = character;
      const label = this.labels.get(entity) ?? new Label(character, entity === player);
      if (!gone.delete(entity)) this.layer.append(label.element);
      this.labels.set(entity, label);
      label.element.classList.toggle("picked", entity === picked);
      label.update(character, this.camera, viewSize, distance);
    }
    // A raycast tests every triangle, so each frame checks the occlusion of only one character.
    const asked = nearest[this.turn++ % nearest.length]?.character;
    // The cutaway keeps the player in sight.
    if (asked && asked.entity !== player) {
      const head = new Vector3(0, asked.art.height, 0).add(asked.sample.position);
      this.labels.get(asked.entity)?.element.classList.toggle("behind", !this.camera.sees(head));
    }
    for (const [entity, label] of gone) {
      label.element.remove();
      this.labels.delete(entity);
    }
  }
}
