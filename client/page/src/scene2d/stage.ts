// Draws a 2D level: its tile map, or plain shapes where that is lacking, and its blockers.
import type { GameInfo, Level, Vector } from "@statecast/client";
import {
  AmbientLight,
  Color,
  DirectionalLight,
  Group,
  type Object3D,
  Plane,
  type Ray,
  Vector3,
} from "three";
import type { ArtLoader } from "../characters/art";
import { modelLoader } from "../characters/model_art";
import { memoise } from "../memoise";
import { Blockers, type BlockerStyle } from "../scene/blockers";
import type { SceneRenderer } from "../scene/scene_renderer";
import { type Frame, overlayOrder, type Stage } from "../scene/stage";
import { ScrollingCamera } from "./camera";
import { urlOf } from "./files";
import { outlineOf } from "./outline";
import { type ViewPlane, viewPlanes, type View } from "./view_plane";
import { outlineStyle, plainStyle, Solids } from "./solids";
import { loadSprite } from "./sprites";
import { TileMap } from "./tile_map";

const plainBackground = new Color(0x232a3a);
/** Without a GPU, a larger view is drawn with each pixel 2, 3 or more times as wide. */
const softwarePixels = 600_000;
/** Seconds for which a map may load before plain shapes stand in for it. */
const patience = 0.5;
/** Between the map's layers, which are below -0.5, and entities, which are at 0. */
const plainOrder = -0.5;
const up = new Vector3(0, 1, 0);

/** From the top, a blocker is as flat as the map's walls. */
const fading = ({ isUpright }: ViewPlane): BlockerStyle => ({
  prepare(mesh) {
    Object.assign(mesh.material, { transparent: true, depthWrite: false });
    if (!isUpright) mesh.scale.y = 1e-3;
    mesh.renderOrder = -Infinity;
  },
  show: (mesh, _, solidity) => (mesh.material.opacity = solidity),
});

export class Stage2D implements Stage {
  readonly camera: ScrollingCamera;
  readonly outlines = new Solids("collision overlay", outlineStyle, overlayOrder);
  private readonly plain = new Solids("plain solids", plainStyle, plainOrder);
  private readonly viewPlane: ViewPlane;
  private readonly root = new Group();
  /** The map's plane, in metres right and down. */
  private readonly plane = new Group().add(this.plain.root, this.outlines.root);
  private readonly blockers: Blockers;
  private level: Level | undefined;
  /** After a reload, the old map is shown until the new map has loaded. */
  private map: TileMap | undefined;
  /** Seconds. */
  private patienceLeft = 0;

  constructor(
    private readonly renderer: SceneRenderer,
    view: View,
    /** A server that only replays has no maps, sheets or images. */
    private readonly hasFiles: boolean,
    private readonly warn: (message: string) => void,
  ) {
    this.viewPlane = viewPlanes[view];
    this.camera = new ScrollingCamera(this.viewPlane);
    this.blockers = new Blockers(fading(this.viewPlane), (mesh) => renderer.discard(mesh));
    this.plane.quaternion.setFromAxisAngle(new Vector3(1, 0, 0), up.angleTo(this.viewPlane.down));
    // Only kinds without sprites are lit.
    const sun = new DirectionalLight(0xffffff, 1.8);
    sun.position.set(-1, 4, 1);
    this.root.add(this.plane, this.blockers.root, sun, new AmbientLight(0xffffff, 1.7));
    renderer.scene.add(this.root);
  }

  load({ level }: GameInfo, hasTravelled: boolean): ArtLoader {
    this.level = level;
    this.camera.pixelsPerMetre = level.pixelsPerMetre;
    this.blockers.load(level.blockers);
    const outline = memoise((of: Level) => outlineOf(of, this.viewPlane));
    for (const solids of [this.plain, this.outlines]) solids.load(() => outline(level));

    const { hasFiles } = this;
    const mapPath = hasFiles ? level.tileMap : undefined;
    if (hasTravelled || !this.map || mapPath === undefined) this.show(undefined);
    this.patienceLeft = mapPath === undefined ? 0 : patience;
    if (mapPath !== undefined) void this.fetchMap(level, mapPath);

    const models = modelLoader();
    const sprites = memoise((path: string) => loadSprite(urlOf(path), this.camera));
    return (kind) => (hasFiles && kind.sheet !== undefined ? sprites(kind.sheet) : models(kind));
  }

  cut(): void {
    this.camera.cut();
    this.blockers.cut();
  }

  update(frame: Frame): void {
    const { session, subject, seconds } = frame;
    const { renderer, camera, map, plain } = this;
    renderer.fit((area) => {
      const excess = renderer.isSoftware ? (area * devicePixelRatio ** 2) / softwarePixels : 1;
      return devicePixelRatio / Math.ceil(Math.sqrt(excess));
    });
    camera.follow(subject?.position, renderer.resolution);
    this.blockers.update(frame);
    // On the game's clock, tiles stop in a pause and are the same in every tab.
    map?.update(camera, (1000 * Math.max(session.time, 0)) / (session.game?.tickRate ?? 1));
    this.patienceLeft -= seconds;
    plain.isShown = map ? map.lacksTiles || map.isBlank : this.patienceLeft <= 0;
    plain.update(camera);
    this.outlines.update(camera);
  }

  pointUnder(ray: Ray): Vector3 | undefined {
    return ray.intersectPlane(new Plane(this.viewPlane.normal), new Vector3()) ?? undefined;
  }

  placeMark(mark: Object3D, feet: Vector, height: number): void {
    const { normal, isUpright } = this.viewPlane;
    mark.position.copy(feet).addScaledVector(up, isUpright ? height / 2 : 0);
    mark.quaternion.setFromUnitVectors(up, normal);
  }

  close(): void {
    this.level = undefined;
    this.map?.dispose();
    this.blockers.load([]);
    this.renderer.discard(this.root);
    this.renderer.scene.background = null;
  }

  private async fetchMap(level: Level, path: string): Promise<void> {
    try {
      const map = await TileMap.load(urlOf(path), level.pixelsPerMetre);
      if (level !== this.level) return;
      this.show(map);
      if (map.lacksTiles) this.warn("Some tiles have no image, so solids are drawn as shapes.");
    } catch (error) {
      if (level !== this.level) return;
      this.show(undefined);
      this.warn(`The tile map could not be shown. ${String(error)}`);
    }
  }

  private show(map: TileMap | undefined): void {
    const { camera } = this;
    this.map?.dispose();
    this.map = map;
    this.renderer.scene.background = map?.background ?? plainBackground;
    camera.tileSize = map?.tileSize ?? Infinity;
    camera.bounds.makeEmpty();
    if (!map || map.isBlank) return;
    this.plane.add(map.root);
    camera.bounds.copy(map.bounds);
  }
}
