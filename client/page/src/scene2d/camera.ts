// A camera that follows the player within the map, and keeps the map's pixels on the screen's.
import type { Vector } from "@statecast/client";
import { Box2, MathUtils, OrthographicCamera, type Ray, Raycaster, Vector2, Vector3 } from "three";
import type { GameCamera } from "../scene/stage";
import { onMap, type ViewPlane } from "./view_plane";

/** Metres along the view's shorter side. */
const spans = { least: 4, first: 15, most: 80 };
/** Of a map's tiles along that side. It bounds the cost of a frame, however small the tiles. */
const mostTiles = 100;
/** Metres. A player who moves further in a frame has teleported, and the camera centres on it. */
const teleportDistance = 8;
/** Metres: the camera looks this far above a player's feet. */
const waistHeight = 1;
/** Metres that it shows beyond a player who has left the map. */
const strayMargin = 2.5;
/** Metres in front of the map, and behind it, within which things are drawn. */
const depthRange = 500;

/** The nearest of …, 1/3, 1/2, 1, 2, 3, …, at which all of the map's pixels are drawn alike. */
const wholeScale = (scale: number) => (scale >= 1 ? Math.round(scale) : 1 / Math.round(1 / scale));

/** Its points and boxes are in metres, right and down from the map's top left corner. */
export class ScrollingCamera implements GameCamera {
  readonly lens = new OrthographicCamera(-1, 1, 1, -1, 0, 2 * depthRange);
  readonly turns = false;
  readonly target = new Vector3();
  isPanned = false;
  /** What it shows. */
  readonly view = new Box2();
  /** What it keeps within. */
  readonly bounds = new Box2();
  /** Of the map. */
  pixelsPerMetre = 1;
  /** Metres. */
  tileSize = Infinity;
  /** The picture's pixels to a metre. */
  private density = 1;
  private span = spans.first;
  /** Where its subject stands. */
  private readonly subject = new Vector2();
  /** The point that it would centre on, were there no bounds. */
  private readonly focus = new Vector2();
  private mustCut = true;
  private readonly caster = new Raycaster();

  constructor(readonly viewPlane: ViewPlane) {
    this.lens.rotation.x = -viewPlane.pitch;
  }

  /** Metres: the size of one of the picture's pixels. */
  get pixelSize(): number {
    return 1 / this.density;
  }

  turn(): void {
    // A map has one way up.
  }

  pan(right: number, down: number): void {
    // The bounds may have kept the view from its focus.
    if (!this.isPanned) this.view.getCenter(this.focus);
    this.focus.addScaledVector(new Vector2(right, down), this.view.getSize(new Vector2()).y);
    this.isPanned = this.mustCut = true;
  }

  zoom(factor: number): void {
    this.span = MathUtils.clamp(this.span * factor, spans.least, spans.most);
  }

  toWorld(right: number, up: number): [number, number] {
    return [right, -up];
  }

  rayThrough(point: Vector2): Ray {
    this.caster.setFromCamera(point, this.lens);
    return this.caster.ray.clone();
  }

  sees(): boolean {
    return true;
  }

  distanceTo(point: Vector): number {
    return this.target.distanceTo(point);
  }

  /** Moves the point to the nearest corner of a pixel of the picture. */
  snap(point: Vector2): Vector2 {
    return point.multiplyScalar(this.density).round().divideScalar(this.density);
  }

  /** It will centre on its subject. */
  cut(): void {
    this.mustCut = true;
  }

  /** `resolution` is the picture's size in pixels. */
  follow(feet: Vector | undefined, resolution: Vector2): void {
    const span = Math.min(this.span, mostTiles * this.tileSize);
    const scale = Math.min(resolution.x, resolution.y) / (span * this.pixelsPerMetre);
    this.density = wholeScale(scale) * this.pixelsPerMetre;
    const size = resolution.clone().divideScalar(this.density);
    if (feet && !this.isPanned) this.track(feet, size);
    this.view.min.copy(this.snap(this.cornerFor(size)));
    this.view.max.addVectors(this.view.min, size);
    this.aimLens(size);
  }

  /**
   * The player pushes the focus along, by whole pixels. Easing would round the two differently, and
   * the player would shake.
   */
  private track(feet: Vector, size: Vector2): void {
    const subject = this.snap(onMap(feet));
    const waist = subject.clone().sub(this.snap(new Vector2(0, waistHeight)));
    if (this.mustCut || subject.distanceTo(this.subject) > teleportDistance) this.focus.copy(waist);
    this.mustCut = false;
    this.subject.copy(subject);
    const slack = this.snap(size.clone().divideScalar(6).min(this.viewPlane.slack));
    this.focus.clamp(waist.clone().sub(slack), waist.add(slack));
  }

  /** The top left of the view. A small map is centred, but ground must not float over sky. */
  private cornerFor(size: Vector2): Vector2 {
    const half = this.snap(size.clone().divideScalar(2));
    const corner = this.focus.clone().sub(half);
    if (this.bounds.isEmpty() || this.isPanned) return corner;
    const { min, max } = this.bounds;
    const last = max.clone().sub(size);
    const ifSmall = this.bounds.getCenter(new Vector2()).sub(half);
    if (this.viewPlane.isUpright) ifSmall.y = last.y;
    corner.clamp(ifSmall.clone().min(min), ifSmall.max(last));

    // It follows a player out of the map, but not one that falls into a pit.
    const lowest = this.viewPlane.isUpright ? corner.y : Infinity;
    const margin = Math.min(this.bounds.distanceToPoint(this.subject), strayMargin);
    const kept = new Box2().expandByPoint(this.subject).expandByScalar(margin);
    corner.clamp(kept.max.sub(size), kept.min);
    return corner.setY(Math.min(corner.y, lowest));
  }

  private aimLens(size: Vector2): void {
    const { lens, viewPlane } = this;
    const centre = this.view.getCenter(new Vector2());
    this.target.set(centre.x, 0, 0).addScaledVector(viewPlane.down, centre.y);
    lens.position.copy(this.target);
    lens.translateZ(depthRange);
    // A camera that looks down foreshortens the world, and this stretches it back.
    const halfHeight = (size.y / 2) * Math.cos(viewPlane.pitch);
    Object.assign(lens, { left: -size.x / 2, right: size.x / 2 });
    Object.assign(lens, { top: halfHeight, bottom: -halfHeight });
    lens.updateProjectionMatrix();
    lens.updateMatrixWorld();
  }
}
