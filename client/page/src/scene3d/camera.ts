// A camera that follows its subject, can be turned and panned, and avoids walls where it has room to.
import type { Vector } from "@statecast/client";
import {
  MathUtils,
  type Object3D,
  PerspectiveCamera,
  type Ray,
  Raycaster,
  type Vector2,
  Vector3,
} from "three";
import type { GameCamera, Subject } from "../scene/stage";

/** Metres: how far anything is drawn. */
export const farthest = 400;
/** Degrees. In an upright window, the width sets the field of view. */
const leastFov = { x: 42, y: 50 };
const eyeHeight = 1.7;
/** Metres. A player who moves further in a frame has teleported, and the camera cuts. */
const teleportDistance = 8;
const wallGap = 0.4;
/** Radians. */
const steepest = 1.45;
const up = new Vector3(0, 1, 0);
/**
 * In radians and metres: where it starts, the closest that a wall brings it, and the pitch to which
 * it then rises. To aim with the pointer, one must see the ground, and at a steady scale. A free
 * camera passes through walls, so that it stays where the user puts it.
 */
const views = {
  behind: { pitch: 0.33, distance: 9, closest: 6, raisedPitch: 0.8 },
  above: { pitch: 0.72, distance: 14, closest: Infinity, raisedPitch: 1 },
  free: { pitch: 0.75, distance: 13 },
};
/** Metres. Under a ceiling it cannot rise, so it comes closer. */
const closestIndoors = 4;

export type Viewpoint = keyof typeof views;

export class FollowCamera implements GameCamera {
  readonly lens = new PerspectiveCamera(leastFov.y, 1, 0.3, farthest);
  readonly turns = true;
  readonly target = new Vector3();
  isPanned = false;
  /** Radians. The way that it looks: 0 is along +Z, as for an entity. */
  private yaw: number | undefined;
  private wantedPitch: number;
  /** Radians that walls and ceilings add to the wanted pitch. */
  private lift = 0;
  private wantedDistance: number;
  private distance: number;
  private mustCut = true;
  private readonly caster = new Raycaster();
  private readonly view: (typeof views)[Viewpoint];

  constructor(
    private readonly solids: Object3D,
    view: Viewpoint,
  ) {
    this.view = views[view];
    this.wantedPitch = this.view.pitch;
    this.distance = this.wantedDistance = this.view.distance;
  }

  /** Where the subject stands, smoothed as the camera's target is. */
  get feet(): Vector3 {
    return this.target.clone().addScaledVector(up, -eyeHeight);
  }

  /** To a view of that size. */
  fit({ x, y }: Vector2): void {
    this.lens.aspect = x / y;
    const halfHeight = Math.tan(MathUtils.degToRad(leastFov.x / 2)) / this.lens.aspect;
    this.lens.fov = Math.max(2 * MathUtils.radToDeg(Math.atan(halfHeight)), leastFov.y);
    this.lens.updateProjectionMatrix();
  }

  turn(right: number, down: number): void {
    if (this.yaw !== undefined) this.yaw -= right;
    this.wantedPitch = MathUtils.clamp(this.wantedPitch + down, 0.02, steepest);
  }

  pan(right: number, down: number): void {
    const height = 2 * this.distance * Math.tan(MathUtils.degToRad(this.lens.fov / 2));
    // The ground is foreshortened, and without bound as the camera nears it.
    const slope = Math.max(Math.sin(this.wantedPitch), 0.4);
    const [x, z] = this.toWorld(right * height, (-down * height) / slope);
    this.target.add({ x, y: 0, z });
    this.isPanned = true;
  }

  zoom(factor: number): void {
    this.wantedDistance = MathUtils.clamp(this.wantedDistance * factor, 3, 45);
  }

  toWorld(right: number, forward: number): [number, number] {
    const [sin, cos] = [Math.sin(this.yaw ?? 0), Math.cos(this.yaw ?? 0)];
    return [forward * sin - right * cos, forward * cos + right * sin];
  }

  /** It will jump to its subject, and keep its angle and its distance. */
  cut(): void {
    this.mustCut = true;
  }

  follow(subject: Subject | undefined, seconds: number): void {
    const cuts = subject !== undefined && !this.isPanned && this.track(subject, seconds);
    const { distance, pitch } = this.avoidWalls();
    const ease = (from: number, to: number, rate: number) =>
      cuts ? to : MathUtils.damp(from, to, rate, seconds);
    this.distance = ease(this.distance, distance, distance < this.distance ? 12 : 5);
    this.lift = ease(this.lift, pitch - this.wantedPitch, 6);
    const back = this.backAt(Math.min(this.wantedPitch + this.lift, steepest));
    this.lens.position.copy(this.target).addScaledVector(back, this.distance);
    this.lens.lookAt(this.target);
    this.lens.updateMatrixWorld();
  }

  rayThrough(point: Vector2): Ray {
    this.caster.setFromCamera(point, this.lens);
    return this.caster.ray.clone();
  }

  distanceTo(point: Vector): number {
    return this.lens.position.distanceTo(point);
  }

  sees(point: Vector3): boolean {
    const way = point.clone().sub(this.lens.position);
    return way.length() < this.wallDistance(this.lens.position, way.normalize());
  }

  /** Infinite if the ray meets nothing solid. Flat ground does not count. */
  wallDistance(from: Vector3, direction: Vector3): number {
    this.caster.set(from, direction);
    return this.caster.intersectObject(this.solids)[0]?.distance ?? Infinity;
  }

  /** Returns whether it jumped. */
  private track({ position, yaw }: Subject, seconds: number): boolean {
    const eye = new Vector3(0, eyeHeight, 0).add(position);
    const cuts = this.mustCut || eye.distanceTo(this.target) > teleportDistance;
    this.mustCut = false;
    this.target.lerp(eye, cuts ? 1 : 1 - Math.exp(-12 * seconds));
    this.yaw ??= MathUtils.degToRad(yaw);
    return cuts;
  }

  /** The direction from the target to a camera with that pitch. */
  private backAt(pitch: number): Vector3 {
    return new Vector3().setFromSphericalCoords(1, Math.PI / 2 - pitch, (this.yaw ?? 0) + Math.PI);
  }

  /** It comes in front of a wall if there is room, and otherwise rises, perhaps behind the wall. */
  private avoidWalls(): { distance: number; pitch: number } {
    const { wantedDistance, wantedPitch, view } = this;
    if (!("closest" in view)) return { distance: wantedDistance, pitch: wantedPitch };
    const roomAlong = (way: Vector3) => Math.max(this.wallDistance(this.target, way) - wallGap, 0);
    const room = roomAlong(this.backAt(wantedPitch));
    if (room >= wantedDistance) return { distance: wantedDistance, pitch: wantedPitch };
    const headroom = roomAlong(up);
    const closest = Math.min(headroom < Infinity ? closestIndoors : view.closest, wantedDistance);
    const distance = Math.max(room, closest);
    const raised = Math.max(view.raisedPitch, wantedPitch);
    const pitch = MathUtils.lerp(raised, wantedPitch, room / distance);
    return { distance, pitch: Math.min(pitch, Math.asin(Math.min(headroom / distance, 1))) };
  }
}
