// The level's blockers, such as doors. Each shows while it is solid, and otherwise goes away.
import type { Blocker } from "@statecast/client";
import { BoxGeometry, Group, MathUtils, Mesh, MeshLambertMaterial } from "three";
import type { Discard } from "./disposal";
import { pattern } from "./pattern";
import type { Frame } from "./stage";

/** Seconds to go or to come back. */
const travelTime = 0.5;
/** Metres. */
const plankWidth = 0.45;

type BlockerMesh = Mesh<BoxGeometry, MeshLambertMaterial>;

export interface BlockerStyle {
  prepare(mesh: BlockerMesh): void;
  /** `solidity` runs from 0, gone, to 1. */
  show(mesh: BlockerMesh, blocker: Blocker, solidity: number): void;
}

interface Slab {
  readonly blocker: Blocker;
  readonly mesh: BlockerMesh;
  /** Absent until its entity is first in view in this epoch. */
  solidity?: number | undefined;
}

/** One plank, with two bands across it. */
const plank = (u: number, v: number) =>
  Math.abs(Math.abs(v - 0.5) - 0.28) < 0.025 ? 0.45 : u < 0.1 ? 0.6 : 1;

function buildMesh({ entity, position, width, height, depth, yaw, colour }: Blocker): BlockerMesh {
  const map = pattern(plank);
  map.repeat.x = Math.ceil(Math.max(width, depth) / plankWidth);
  const shape = new BoxGeometry(width, height, depth).translate(0, height / 2, 0);
  const mesh = new Mesh(shape, new MeshLambertMaterial({ color: colour, map }));
  mesh.name = `blocker ${entity}`;
  mesh.position.copy(position);
  mesh.rotation.y = MathUtils.degToRad(yaw);
  return mesh;
}

export class Blockers {
  /** Holds only the visible blockers, since a ray would also hit invisible ones. */
  readonly root = new Group();
  private slabs: readonly Slab[] = [];

  constructor(
    private readonly style: BlockerStyle,
    private readonly discard: Discard,
  ) {}

  /** Replaces those that it had. */
  load(blockers: readonly Blocker[]): void {
    for (const { mesh } of this.slabs) this.discard(mesh);
    this.slabs = blockers.map((blocker) => ({ blocker, mesh: buildMesh(blocker) }));
    for (const { mesh } of this.slabs) this.style.prepare(mesh);
  }

  /** Each blocker will snap to its state, without animating. */
  cut(): void {
    for (const slab of this.slabs) slab.solidity = undefined;
    this.root.clear();
  }

  update({ session, characters, seconds }: Frame): void {
    for (const slab of this.slabs) {
      const { blocker, mesh } = slab;
      const sample = session.sample(blocker.entity);
      if (sample) slab.solidity ??= Number(sample.blocks);
      if (slab.solidity === undefined) continue;
      const step = (sample?.blocks ? seconds : -seconds) / travelTime;
      slab.solidity = MathUtils.clamp(slab.solidity + step, 0, 1);
      this.style.show(mesh, blocker, slab.solidity);
      if (slab.solidity === 0 || characters.has(blocker.entity)) mesh.removeFromParent();
      else if (!mesh.parent) this.root.add(mesh);
    }
  }
}
