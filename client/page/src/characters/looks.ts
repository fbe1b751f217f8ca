// What each kind looks like: the game's own model, the default figure, a plain shape or a marker.
import type { GameInfo, KindInfo, Sample } from "@statecast/client";
import {
  type AnimationClip,
  Box3,
  BoxGeometry,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  Group,
  type Material,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  OctahedronGeometry,
  SphereGeometry,
} from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { meaningOf } from "./clip_names";
import { buildFigure, figureHeight, figureWidth, type Weapon } from "./figure";
import { bowClips, figureClips } from "./figure_clips";

export interface Look {
  /** To be cloned. */
  readonly model: Object3D;
  readonly clips: readonly AnimationClip[];
  /** Metres. */
  readonly height: number;
}

const friendly = [0x2f8fe0, 0x35b56a, 0x2cc3d6, 0x6f86f0];
const others = [0xd9483b, 0x9159d1, 0xf09a2e, 0xe2619f, 0xd8c93c, 0x8a6a4d];

/** The colour in the kind's look. Other kinds take palette colours in order, then further hues. */
export function colourOf(kind: KindInfo, game: GameInfo): Color {
  if (kind.look) return new Color(kind.look.colour);
  const alike = game.kinds.filter(
    ({ name, look, playable }) => !look && playable === kind.playable && name !== "room",
  );
  const index = alike.indexOf(kind);
  const listed = kind.playable ? friendly[index % friendly.length] : others[index];
  return listed === undefined
    ? new Color().setHSL((index * 0.382) % 1, 0.65, 0.3)
    : new Color(listed);
}

/** Undefined unless the entity is a player with an enum named `team` that this client may see. */
export function teamOf(kind: KindInfo, { variables }: Sample): string | undefined {
  const team = variables.get("team");
  const counts = kind.playable && typeof team === "string" && teamsOf(kind).includes(team);
  return counts ? team : undefined;
}

const teamsOf = ({ variables }: KindInfo) =>
  variables.find(({ name }) => name === "team")?.choices ?? [];

/** The CSS colour in the team's name, or else a colour chosen by the team's index in the game. */
export function teamColour(team: string, game: GameInfo): Color {
  const words = team.toLowerCase().split("_");
  const named = [words.join(""), ...words].find((word) => Object.hasOwn(Color.NAMES, word));
  if (named) return new Color(named);
  const teams = [...new Set(game.kinds.filter(({ playable }) => playable).flatMap(teamsOf))];
  return new Color().setHSL((0.6 + teams.indexOf(team) * 0.382) % 1, 0.75, 0.3);
}

/** Each fills a unit cube about the origin. */
const shapes = {
  box: () => new BoxGeometry(),
  sphere: () => new SphereGeometry(0.5, 20, 14),
  cylinder: () => new CylinderGeometry(0.5, 0.5, 1, 40),
};

const heightOf = (model: Object3D) => Math.max(new Box3().setFromObject(model).max.y, 0.5);

function lookOf(model: Object3D, clips: readonly AnimationClip[]): Look {
  model.traverse((node) => (node.castShadow = node.receiveShadow = true));
  return { model, clips, height: heightOf(model) };
}

function weaponFor({ name, clips }: KindInfo): Weapon | undefined {
  const attacks = clips.filter((clip) => meaningOf(clip) === "attack");
  if (attacks.length === 0) return undefined;
  return [name, ...attacks].some((each) => /bow|archer|ranger|shoot/i.test(each)) ? "bow" : "sword";
}

function figureOf(kind: KindInfo, colour: Color): Look {
  const weapon = weaponFor(kind);
  const look = lookOf(buildFigure(colour, weapon), weapon === "bow" ? bowClips : figureClips);
  // It is measured first, since the box of a skinned mesh would count the scale twice.
  if (!kind.look) return look;
  const { width, height, depth } = kind.look;
  look.model.scale.set(width / figureWidth, height / figureHeight, depth / figureWidth);
  return { ...look, height: look.height * look.model.scale.y };
}

function propOf(shape: BufferGeometry, colour: Color): Look {
  // The offset keeps a flat shape from flickering against the floor.
  const material = new MeshLambertMaterial({
    color: colour,
    polygonOffset: true,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -1,
  });
  return lookOf(new Group().add(new Mesh(shape, material)), []);
}

function fade(model: Object3D, opacity: number): void {
  model.traverse((node) => {
    if (!(node instanceof Mesh)) return;
    node.castShadow = false;
    Object.assign(node.material as Material, { transparent: true, opacity, depthWrite: false });
  });
}

/** A kind without a look or clips may be anything, such as a pickup, so it gets a marker. */
export function defaultLook(kind: KindInfo, colour: Color): Look {
  // A sheet gives clips even to a coin.
  const mayBeFigure = kind.sheet === undefined || kind.playable;
  if (!kind.look) {
    if (kind.clips.length > 0 && mayBeFigure) return figureOf(kind, colour);
    return propOf(new OctahedronGeometry(0.4).scale(1, 1.5, 1).translate(0, 0.8, 0), colour);
  }
  const { width, height, depth, opacity } = kind.look;
  const shape = kind.look.shape === "figure" && !mayBeFigure ? "sphere" : kind.look.shape;
  const look =
    shape === "figure"
      ? figureOf(kind, colour)
      : propOf(shapes[shape]().translate(0, 0.5, 0).scale(width, height, depth), colour);
  if (opacity < 1) fade(look.model, opacity);
  return look;
}

/** A glTF loader changes some names, and keeps the originals in `userData`. */
function nodesNamed(model: Object3D, names: readonly string[]): Object3D[] {
  const found: Object3D[] = [];
  model.traverse((node) => {
    if (names.some((name) => name === node.userData.name)) found.push(node);
  });
  return found;
}

/** Hides those nodes and their descendants, in a copy that shares the look's shapes and materials. */
export function withoutParts(look: Look, names: readonly string[]): Look {
  if (names.length === 0) return look;
  const model = clone(look.model);
  for (const part of nodesNamed(model, names)) part.visible = false;
  // A box counts hidden nodes too. The model itself keeps them, since they may be bones.
  const measured = model.clone();
  for (const part of nodesNamed(measured, names)) part.removeFromParent();
  return { ...look, model, height: heightOf(measured) };
}

export async function loadLook(path: string): Promise<Look> {
  const { loadModel } = await import("./model_loader");
  return lookOf(...(await loadModel(path)));
}
