// Draws a 3D level: its mesh, its blockers and the land round it, in daylight.
import type { GameInfo, Vector } from "@statecast/client";
import { Group, type Object3D, Plane, type Ray, Vector3 } from "three";
import type { ArtLoader } from "../characters/art";
import { modelLoader } from "../characters/model_art";
import { Blockers, type BlockerStyle } from "../scene/blockers";
import type { SceneRenderer } from "../scene/scene_renderer";
import { untextureShadow } from "../scene/shadows";
import type { Frame, Stage } from "../scene/stage";
import { FollowCamera, type Viewpoint } from "./camera";
import { Cutaway } from "./cutaway";
import { Daylight } from "./daylight";
import { buildLevel } from "./level";

const ground = new Plane(new Vector3(0, 1, 0));
/** Without a GPU, a larger view is drawn with this many pixels, and stretched. */
const softwarePixels = 300_000;

export class Stage3D implements Stage {
  readonly camera: FollowCamera;
  private readonly solids = new Group();
  private readonly cutaway = new Cutaway();
  private readonly daylight: Daylight;
  private readonly blockers: Blockers;
  /** The parts that are rebuilt for each version of the game. */
  private level: Object3D[] = [];
  private hasGround = false;

  constructor(
    private readonly renderer: SceneRenderer,
    viewpoint: Viewpoint,
  ) {
    const sinking: BlockerStyle = {
      prepare: (mesh) => {
        this.cutaway.applyToWalls(mesh.material);
        mesh.castShadow = mesh.receiveShadow = true;
        untextureShadow(mesh);
      },
      show: (mesh, { position, height }, solidity) => {
        mesh.position.y = position.y - (1 - solidity) * height;
      },
    };
    this.blockers = new Blockers(sinking, (mesh) => renderer.discard(mesh));
    this.camera = new FollowCamera(this.solids.add(this.blockers.root), viewpoint);
    this.daylight = new Daylight(renderer.isSoftware ? 1024 : 4096);
    renderer.scene.add(this.daylight.root, this.solids).fog = this.daylight.fog;
  }

  load({ level }: GameInfo): ArtLoader {
    for (const part of this.level) this.renderer.discard(part);
    const { solids, land } = buildLevel(level, this.cutaway);
    this.level = [solids, ...land];
    this.hasGround = level.ground;
    this.blockers.load(level.blockers);
    this.solids.add(solids).updateMatrixWorld();
    for (const part of land) this.renderer.scene.add(part);
    return modelLoader();
  }

  cut(): void {
    this.camera.cut();
    this.blockers.cut();
  }

  update(frame: Frame): void {
    const { subject, seconds } = frame;
    const { renderer, camera } = this;
    renderer.fit((area) => {
      const most = renderer.isSoftware ? Math.min(Math.sqrt(softwarePixels / area), 1) : 2;
      return Math.min(devicePixelRatio, most);
    });
    this.blockers.update(frame);
    camera.fit(renderer.size);
    camera.follow(subject, seconds);
    this.cutaway.update(camera.feet, (point) => camera.sees(point), seconds);
    this.daylight.update(camera.lens, camera.target);
  }

  pointUnder(ray: Ray): Vector3 | undefined {
    const toGround = this.hasGround ? ray.distanceToPlane(ground) : null;
    const distance = Math.min(
      this.camera.wallDistance(ray.origin, ray.direction),
      toGround ?? Infinity,
    );
    return distance < Infinity ? ray.at(distance, new Vector3()) : undefined;
  }

  placeMark(mark: Object3D, feet: Vector): void {
    mark.position.copy(feet);
    mark.quaternion.identity();
  }

  close(): void {
    this.blockers.load([]);
    for (const part of [...this.level, this.solids, this.daylight.root])
      this.renderer.discard(part);
    this.renderer.scene.fog = null;
  }
}
