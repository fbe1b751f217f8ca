// How a 2D view lays the world out on the screen.
import { type Level, toPixels, type Vector } from "@statecast/client";
import { Vector2, Vector3 } from "three";

export type View = NonNullable<Level["view"]>;

/**
 * In both views, X runs right and Y runs up the screen, metre for metre. So an upright sprite shows
 * at its true size, and a jump seen from the top lifts it.
 */
export interface ViewPlane {
  /** The world's directions down the map, and out of it. */
  readonly down: Vector3;
  readonly normal: Vector3;
  /** Radians by which the camera looks down. */
  readonly pitch: number;
  /** Metres across and up: how far the player moves from the middle before the camera follows. */
  readonly slack: Vector2;
  /** Whether gravity pulls down the screen. */
  readonly isUpright: boolean;
}

export const viewPlanes: Readonly<Record<View, ViewPlane>> = {
  top: {
    down: new Vector3(0, 0, 1),
    normal: new Vector3(0, 1, 0),
    pitch: Math.PI / 4,
    slack: new Vector2(0.5, 0.5),
    isUpright: false,
  },
  side: {
    down: new Vector3(0, -1, 0),
    normal: new Vector3(0, 0, 1),
    pitch: 0,
    slack: new Vector2(1, 2),
    isUpright: true,
  },
};

/** Where a point is drawn, in metres right and down from the map's top left corner. */
export const onMap = (point: Vector) =>
  new Vector2().copy(toPixels(point, { view: undefined, pixelsPerMetre: 1 }));
