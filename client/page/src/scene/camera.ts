// A camera that follows the player, can be turned, and does not look through walls.
import type { Sample } from "@statecast/client";
import {
  type Camera,
  MathUtils,
  type Object3D,
  type Ray,
  Raycaster,
  type Vector2,
  Vector3,
} from "three";

const eyeHeight = 1.7;
/** Metres. A player who moves further in a frame has teleported, and the camera cuts. */
const teleportDistance = 8;
const wallGap = 0.4;
/** Where it starts, in radians and metres. To aim with the pointer, one must see the ground. */
const views = { behind: { pitch: 0.33, distance: 9 }, above: { pitch: 0.72, distance: 14 } };

export type Subject = Pick<Sample, "position" | "yaw">;

export class FollowCamera {
  readonly target = new Vector3();
  /** Radians. The way that it looks: 0 is along +Z, as for an entity. */
  private yaw: number | undefined;
  private pitch: number;
  private wantedDistance: number;
  private distance: number;
  private mustCut = true;
  private readonly caster = new Raycaster();

  constructor(
    private readonly camera: Camera,
    private readonly solids: Object3D,
    view: keyof typeof views,
  ) {
    this.pitch = views[view].pitch;
    this.distance = this.wantedDistance = views[view].distance;
  }

  /** Radians to the right, and further down. */
  turn(right: number, down: number): void {
    if (this.yaw !== undefined) this.yaw -= right;
    this.pitch = MathUtils.clamp(this.pitch + down, 0.02, 1.45);
  }

  zoom(factor: number): void {
    this.wantedDistance = MathUtils.clamp(this.wantedDistance * factor, 3, 45);
  }

  /** From a direction on the screen to one along the world's X and Z. */
  toWorld(right: number, forward: number): [number, number] {
    const [sin, cos] = [Math.sin(this.yaw ?? 0), Math.cos(this.yaw ?? 0)];
    return [forward * sin - right * cos, forward * cos + right * sin];
  }

  /** It will jump to its subject, and keep its angle and its distance. */
  cut(): void {
    this.mustCut = true;
  }

  follow(player: Subject | undefined, seconds: number): void {
    if (!player) return;
    const eye = new Vector3(0, eyeHeight, 0).add(player.position);
    const cuts = this.mustCut || eye.distanceTo(this.target) > teleportDistance;
    this.mustCut = false;
    this.target.lerp(eye, cuts ? 1 : 1 - Math.exp(-12 * seconds));
    this.yaw ??= MathUtils.degToRad(player.yaw);

    const back = new Vector3().setFromSphericalCoords(
      1,
      Math.PI / 2 - this.pitch,
      this.yaw + Math.PI,
    );
    const wall = this.wallDistance(this.target, back);
    const eased = MathUtils.damp(this.distance, this.wantedDistance, 5, seconds);
    this.distance = Math.max(Math.min(eased, wall - wallGap), wallGap);
    this.camera.position.copy(this.target).addScaledVector(back, this.distance);
    this.camera.lookAt(this.target);
    this.camera.updateMatrixWorld();
  }

  /** `point` is in normalised device coordinates. */
  rayThrough(point: Vector2): Ray {
    this.caster.setFromCamera(point, this.camera);
    return this.caster.ray.clone();
  }

  /** Whether no part of the level is in front of the point. */
  sees(point: Vector3): boolean {
    const way = point.clone().sub(this.camera.position);
    return way.length() < this.wallDistance(this.camera.position, way.normalize());
  }

  /** Infinite if the ray meets nothing solid. Flat ground does not count. */
  wallDistance(from: Vector3, direction: Vector3): number {
    this.caster.set(from, direction);
    return this.caster.intersectObject(this.solids)[0]?.distance ?? Infinity;
  }
}
