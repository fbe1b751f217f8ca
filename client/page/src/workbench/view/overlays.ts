// Debug overlays for what the game does not show: the navmesh, paths, view cones and bodies.
import type { Client, Entity } from "@statecast/client";
import {
  BoxGeometry,
  BufferGeometry,
  CircleGeometry,
  CylinderGeometry,
  DoubleSide,
  Group,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  type Scene,
  Vector3,
} from "three";
import { dispose } from "../../scene/disposal";
import { overlayOrder, type Subject } from "../../scene/stage";
import type { Summary } from "../api/entities";
import type { Kind, Point } from "../api/kinds";

/** Metres above the ground, which they would otherwise flicker through. */
const lift = { navmesh: 0.03, cones: 0.07, paths: 0.1, bodies: 0 };
const pathWidth = 0.14;

function paint(color: number, opacity: number, wireframe = false): MeshBasicMaterial {
  return new MeshBasicMaterial({
    color,
    opacity,
    wireframe,
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
    toneMapped: false,
  });
}

/** The plane that paths and view cones are drawn in. */
interface OverlayPlane {
  readonly normal: Vector3;
  /** Flat, and facing +Z. */
  readonly cone: (cone: Kind["view_cones"][number]) => BufferGeometry;
  /** The yaw at which a cone is drawn, so that it stays in the plane. */
  readonly coneYaw: (yaw: number) => number;
}

const ground: OverlayPlane = {
  normal: new Vector3(0, 1, 0),
  coneYaw: (yaw) => yaw,
  cone({ range, field_of_view }) {
    const angle = MathUtils.degToRad(field_of_view);
    return new CircleGeometry(range, 48, -(Math.PI + angle) / 2, angle).rotateX(-Math.PI / 2);
  },
};

/** A field of view limits only the yaw, so from the side it takes in all that is ahead. */
const upright: OverlayPlane = {
  normal: new Vector3(0, 0, 1),
  coneYaw: (yaw) => (yaw <= 180 ? 90 : 270),
  cone({ range, field_of_view }) {
    const angle = field_of_view < 360 ? Math.PI : 2 * Math.PI;
    return new CircleGeometry(range, 48, -angle / 2, angle).rotateY(-Math.PI / 2);
  },
};

export class Overlays {
  readonly navmesh = new Group();
  private readonly ribbons = new Mesh(new BufferGeometry(), paint(0xffc55c, 0.9));
  readonly paths = new Group().add(this.ribbons);
  readonly cones = new Group();
  readonly bodies = new Group();
  private readonly bodyPaint = { solid: paint(0xff6b5c, 0.3), other: paint(0x6bffb0, 0.22) };
  private readonly conePaint = { chosen: paint(0xffc55c, 0.22), other: paint(0xffffff, 0.1) };
  private readonly shapes = new Map<
    string,
    { kind: Kind; plane: OverlayPlane; cones: BufferGeometry[]; body: BufferGeometry }
  >();

  constructor(scene: Scene) {
    for (const name of ["navmesh", "cones", "paths", "bodies"] as const) {
      this[name].position.y = lift[name];
      this[name].visible = false;
      this[name].name = `${name} overlay`;
      this[name].renderOrder = overlayOrder;
      scene.add(this[name]);
    }
  }

  /** Passing no triangles removes the navmesh. */
  setNavmesh(triangles: readonly Point[]): void {
    dispose(this.navmesh);
    this.navmesh.clear();
    if (triangles.length === 0) return;
    const geometry = new BufferGeometry().setFromPoints(
      triangles.map((point) => new Vector3(...point)),
    );
    this.navmesh.add(
      new Mesh(geometry, paint(0x3fb4ff, 0.22)),
      new Mesh(geometry, paint(0xbfe6ff, 0.5, true)),
    );
  }

  /** All start from where an entity is drawn, which is smoother than the server's answers. */
  draw(
    client: Client,
    entities: readonly Summary[],
    kinds: readonly Kind[],
    chosen: Entity | undefined,
  ): void {
    const { game } = client;
    const plane = game?.level.view === "side" ? upright : ground;
    for (const kind of kinds) this.shape(kind, plane);
    const ribbons: Vector3[] = [];
    let [cones, bodies] = [0, 0];
    const isShown = this.paths.visible || this.cones.visible || this.bodies.visible;
    for (const { id, kind, path } of isShown ? entities : []) {
      const sample = id === game?.player ? client.samplePlayer() : client.sample(id);
      const shapes = this.shapes.get(kind);
      if (!sample || !shapes || id === game?.room) continue;
      const corners = [
        new Vector3().copy(sample.position),
        ...path.map((at) => new Vector3(...at)),
      ];
      ribbons.push(...ribbon(corners, plane.normal));
      const conePaint = this.conePaint[id === chosen ? "chosen" : "other"];
      const eyes = { position: sample.position, yaw: plane.coneYaw(sample.yaw) };
      for (const cone of shapes.cones) place(this.cones, cones++, cone, conePaint, eyes);
      const bodyPaint = this.bodyPaint[shapes.kind.body.solid ? "solid" : "other"];
      place(this.bodies, bodies++, shapes.body, bodyPaint, sample);
    }
    this.cones.remove(...this.cones.children.slice(cones));
    this.bodies.remove(...this.bodies.children.slice(bodies));
    this.ribbons.geometry.dispose();
    this.ribbons.geometry = new BufferGeometry().setFromPoints(ribbons);
  }

  private shape(kind: Kind, plane: OverlayPlane): void {
    const known = this.shapes.get(kind.name);
    if (known?.kind === kind && known.plane === plane) return;
    for (const shape of known ? [...known.cones, known.body] : []) shape.dispose();
    const cones = kind.view_cones.map(plane.cone);
    this.shapes.set(kind.name, { kind, plane, cones, body: bodyShape(kind.body) });
  }
}

/** Reuses the group's mesh at `index`, or adds one. */
function place(
  group: Group,
  index: number,
  geometry: BufferGeometry,
  material: MeshBasicMaterial,
  sample: Subject,
): void {
  if (index === group.children.length) group.add(new Mesh());
  const mesh = Object.assign(group.children[index] as Mesh, { geometry, material });
  mesh.position.copy(sample.position);
  mesh.rotation.y = MathUtils.degToRad(sample.yaw);
}

/** A little larger than the body, so that it shows over a look of the same size. */
function bodyShape({ shape, size: [width, height, depth] }: Kind["body"]): BufferGeometry {
  const margin = 0.02;
  const unit = shape === "box" ? new BoxGeometry() : new CylinderGeometry(0.5, 0.5, 1, 24);
  return unit.scale(width + margin, height + margin, depth + margin).translate(0, height / 2, 0);
}

/** Triangles, since WebGL draws no line wider than a pixel. */
function ribbon(corners: readonly Vector3[], normal: Vector3): Vector3[] {
  return corners.flatMap((to, i) => {
    const from = corners[i - 1];
    if (!from) return [];
    const side = from
      .clone()
      .sub(to)
      .cross(normal)
      .setLength(pathWidth / 2);
    const [a, b] = [from.clone().add(side), from.clone().sub(side)];
    const [c, d] = [to.clone().add(side), to.clone().sub(side)];
    return [a, b, c, c, b, d];
  });
}
