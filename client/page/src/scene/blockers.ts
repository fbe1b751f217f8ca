// The level's blockers, such as doors. Each stands while it is solid, and otherwise sinks away.
import type { Blocker, Session } from "@statecast/client";
import { BoxGeometry, Group, MathUtils, Mesh, MeshLambertMaterial } from "three";
import type { Cutaway } from "./cutaway";
import { pattern } from "./pattern";

/** Seconds to sink or to rise. */
const travelTime = 0.5;
/** Metres. */
const plankWidth = 0.45;

interface Slab {
  readonly blocker: Blocker;
  readonly mesh: Mesh;
  /** From 0, sunk, to 1. Absent until its entity is first in view in this epoch. */
  raised?: number | undefined;
}

/** One plank, with two bands across it. */
const plank = (u: number, v: number) =>
  Math.abs(Math.abs(v - 0.5) - 0.28) < 0.025 ? 0.45 : u < 0.1 ? 0.6 : 1;

function buildSlab(blocker: Blocker, cutaway: Cutaway): Slab {
  const { entity, position, width, height, depth, yaw, colour } = blocker;
  const map = pattern(plank);
  map.repeat.x = Math.ceil(Math.max(width, depth) / plankWidth);
  const shape = new BoxGeometry(width, height, depth).translate(0, height / 2, 0);
  const mesh = new Mesh(shape, new MeshLambertMaterial({ color: colour, map }));
  cutaway.applyToWalls(mesh.material);
  mesh.name = `blocker ${entity}`;
  mesh.position.copy(position);
  mesh.rotation.y = MathUtils.degToRad(yaw);
  mesh.castShadow = mesh.receiveShadow = true;
  return { blocker, mesh };
}

export class Blockers {
  /** Holds only the visible blockers, since a ray would also hit invisible ones. */
  readonly root = new Group();
  private readonly slabs: readonly Slab[];

  constructor(blockers: readonly Blocker[], cutaway: Cutaway) {
    this.slabs = blockers.map((blocker) => buildSlab(blocker, cutaway));
  }

  /** Each blocker will snap to its state, without animating. */
  cut(): void {
    for (const slab of this.slabs) slab.raised = undefined;
    this.root.clear();
  }

  /** All blockers, visible or not. */
  get meshes(): Mesh[] {
    return this.slabs.map(({ mesh }) => mesh);
  }

  update(session: Session, seconds: number): void {
    for (const slab of this.slabs) {
      const { blocker, mesh } = slab;
      const sample = session.sample(blocker.entity);
      if (sample) slab.raised ??= Number(sample.blocks);
      if (slab.raised === undefined) continue;
      const step = (sample?.blocks ? seconds : -seconds) / travelTime;
      slab.raised = MathUtils.clamp(slab.raised + step, 0, 1);
      mesh.position.y = blocker.position.y - (1 - slab.raised) * blocker.height;
      if (slab.raised === 0) mesh.removeFromParent();
      else if (!mesh.parent) this.root.add(mesh);
    }
  }
}
