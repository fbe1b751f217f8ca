// Debug overlays for what the game does not show: the navmesh, paths and view cones.
import type { Sample } from "@statecast/client";
import {
  BufferGeometry,
  CircleGeometry,
  DoubleSide,
  Group,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  Vector3,
} from "three";
import type { InspectorHost } from "../inspector_host";
import { dispose } from "../scene/disposal";
import type { Kind, Point, Summary } from "./api";

/** Metres above the ground, which they would otherwise flicker through. */
const lift = { navmesh: 0.03, cones: 0.07, paths: 0.1 };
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

export class Overlays {
  readonly navmesh = new Group();
  readonly paths = new Mesh(new BufferGeometry(), paint(0xffc55c, 0.9));
  readonly cones = new Group();
  private readonly conePaint = { picked: paint(0xffc55c, 0.22), other: paint(0xffffff, 0.1) };
  private readonly coneShapes = new Map<string, { kind: Kind; shapes: BufferGeometry[] }>();
  private entities: readonly Summary[] = [];

  constructor(private readonly host: InspectorHost) {
    for (const name of ["navmesh", "cones", "paths"] as const) {
      this[name].position.y = lift[name];
      this[name].visible = false;
      this[name].name = `${name} overlay`;
      host.scene.add(this[name]);
    }
    host.onFrame(() => this.follow());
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

  setEntities(entities: readonly Summary[], kinds: readonly Kind[]): void {
    this.entities = entities;
    for (const kind of kinds) {
      const known = this.coneShapes.get(kind.name);
      if (known?.kind === kind) continue;
      for (const shape of known?.shapes ?? []) shape.dispose();
      this.coneShapes.set(kind.name, { kind, shapes: kind.view_cones.map(coneShape) });
    }
  }

  /** Both start from where an entity is drawn, which is smoother than the server's answers. */
  private follow(): void {
    const ribbons: Vector3[] = [];
    let cones = 0;
    for (const { id, kind, path } of this.entities) {
      const sample =
        this.paths.visible || this.cones.visible ? this.host.client.sample(id) : undefined;
      if (!sample) continue;
      ribbons.push(
        ...ribbon([
          new Vector3().copy(sample.position),
          ...path.map((point) => new Vector3(...point)),
        ]),
      );
      for (const shape of this.coneShapes.get(kind)?.shapes ?? []) {
        this.placeCone(cones++, shape, sample, id === this.host.picked.entity);
      }
    }
    this.cones.remove(...this.cones.children.slice(cones));
    this.paths.geometry.dispose();
    this.paths.geometry = new BufferGeometry().setFromPoints(ribbons);
  }

  private placeCone(index: number, shape: BufferGeometry, sample: Sample, isPicked: boolean): void {
    if (index === this.cones.children.length) this.cones.add(new Mesh());
    const cone = this.cones.children[index] as Mesh;
    cone.geometry = shape;
    cone.material = isPicked ? this.conePaint.picked : this.conePaint.other;
    cone.position.copy(sample.position);
    cone.rotation.y = MathUtils.degToRad(sample.yaw);
  }
}

/** Flat, and facing +Z. */
function coneShape({ range, field_of_view }: Kind["view_cones"][number]): BufferGeometry {
  const angle = MathUtils.degToRad(field_of_view);
  return new CircleGeometry(range, 48, -(Math.PI + angle) / 2, angle).rotateX(-Math.PI / 2);
}

/** Triangles, since WebGL draws no line wider than a pixel. */
function ribbon(corners: readonly Vector3[]): Vector3[] {
  return corners.flatMap((to, i) => {
    const from = corners[i - 1];
    if (!from) return [];
    const side = new Vector3(to.z - from.z, 0, from.x - to.x).setLength(pathWidth / 2);
    const [a, b] = [from.clone().add(side), from.clone().sub(side)];
    const [c, d] = [to.clone().add(side), to.clone().sub(side)];
    return [a, b, c, c, b, d];
  });
}
