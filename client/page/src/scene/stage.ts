// All that the page needs to know of whether a level is drawn in 2D or in 3D.
import type { Entity, GameInfo, Sample, Session, Vector } from "@statecast/client";
import type { Camera, Object3D, Ray, Vector2, Vector3 } from "three";
import type { ArtLoader } from "../characters/art";

export type Subject = Pick<Sample, "position" | "yaw">;

export interface Frame {
  readonly session: Session;
  /** What the camera follows. With nothing, it stays where it is. */
  readonly subject: Subject | undefined;
  /** The entities that are drawn as characters. */
  readonly characters: ReadonlyMap<Entity, unknown>;
  /** Since the last frame. */
  readonly seconds: number;
}

export interface GameCamera {
  /** What the scene is rendered with. */
  readonly lens: Camera;
  /** The point that it looks at. */
  readonly target: Vector3;
  /** Whether `turn` does anything. */
  readonly turns: boolean;
  /** Set by `pan`. Until it is cleared, the camera ignores its subject. */
  isPanned: boolean;
  /** Moves it across the level, by so many heights of the view to the right and down. */
  pan(right: number, down: number): void;
  /** Radians to the right, and further down. */
  turn(right: number, down: number): void;
  /** A factor over 1 shows more of the level. */
  zoom(factor: number): void;
  /** From a direction on the screen to one along the world's X and Z. */
  toWorld(right: number, up: number): [number, number];
  /** `point` is in normalised device coordinates. */
  rayThrough(point: Vector2): Ray;
  /** Whether no part of the level is in front of the point. */
  sees(point: Vector3): boolean;
  /** Metres from the viewer, by which labels are chosen and scaled. */
  distanceTo(point: Vector): number;
}

/** Draws a level into the renderer's scene, in the world's own metres and axes. */
export interface Stage {
  readonly camera: GameCamera;
  /** The level's collision outlines, where the picture does not already show its solids. */
  readonly outlines?: { isShown: boolean };
  /** Builds the level of this version of the game, and gives the source of its kinds' art. */
  load(game: GameInfo, hasTravelled: boolean): ArtLoader;
  /** The timeline has restarted, so nothing may be smoothed from its previous position. */
  cut(): void;
  /** Call it before each frame is rendered. */
  update(frame: Frame): void;
  /** Where a ray from the camera meets the level, if it does. */
  pointUnder(ray: Ray): Vector3 | undefined;
  /** Puts a mark that lies flat, such as a ring, where it shows round something so high. */
  placeMark(mark: Object3D, feet: Vector, height: number): void;
  /** Takes all of it out of the scene. */
  close(): void;
}

/** The `renderOrder` of a group that is drawn over all of a stage's own layers. */
export const overlayOrder = Number.MAX_SAFE_INTEGER;
