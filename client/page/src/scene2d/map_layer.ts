// Draws one layer of a map. It builds only what is near the view, so a map's size costs nothing.
import { isForeground, type TiledLayer } from "@statecast/client";
import { type Box2, Group, Mesh, Vector2 } from "three";
import { parseColour } from "./colour";
import type { Picture } from "./files";
import type { LayerContents, Placement } from "./layer_contents";
import { type Quad, quadGeometry, QuadMaterial } from "./quads";
import { type AnimatedImage, imageAt, type TileImage } from "./tiles";
import { VisibleArea } from "./visible_area";

/** One draw call. */
interface Batch {
  readonly picture: Picture;
  readonly quads: Quad[];
}

/** Groups the placements by picture, as far as that changes nothing where they overlap. */
function batchesOf(placements: readonly Placement[], milliseconds: number): Batch[] {
  const batches: Batch[] = [];
  /** Those that nothing overlapping is drawn after. */
  const open = new Map<Picture, Batch>();
  for (const placement of placements) {
    const { picture, source } = imageAt(placement.tile, milliseconds);
    let batch = placement.overlaps ? batches.at(-1) : open.get(picture);
    if (batch?.picture !== picture) batches.push((batch = { picture, quads: [] }));
    if (placement.overlaps) open.clear();
    open.set(picture, batch);
    batch.quads.push({ ...placement, source });
  }
  return batches;
}

export class MapLayer {
  readonly root = new Group();
  private readonly area = new VisibleArea();
  private placements: readonly Placement[] = [];
  /** The frame that each animated tile in the area shows. */
  private readonly frames = new Map<AnimatedImage, TileImage>();
  private readonly materials = new Map<Picture, QuadMaterial>();

  constructor(
    private readonly layer: TiledLayer,
    private readonly contents: LayerContents,
    private readonly parallaxOrigin: Vector2,
  ) {}

  /** `view` is in the map's pixels, and `snap` moves such a point onto the picture's pixels. */
  update(view: Box2, milliseconds: number, snap: (point: Vector2) => Vector2): void {
    const { offsetx, offsety, parallaxx, parallaxy } = this.layer;
    const { x, y } = view.getCenter(new Vector2()).sub(this.parallaxOrigin);
    const shift = snap(new Vector2(offsetx + (1 - parallaxx) * x, offsety + (1 - parallaxy) * y));
    this.root.position.set(shift.x, shift.y, 0);

    const hasMoved = this.area.cover(view.clone().translate(shift.negate()));
    if (hasMoved) this.placements = this.contents(this.area.box);
    const isStale = ([tile, frame]: [AnimatedImage, TileImage]) =>
      imageAt(tile, milliseconds) !== frame;
    if (hasMoved || [...this.frames].some(isStale)) this.build(milliseconds);
  }

  dispose(): void {
    this.clear();
    for (const material of this.materials.values()) {
      material.texture.dispose();
      material.dispose();
    }
  }

  private build(milliseconds: number): void {
    this.clear();
    for (const { tile } of this.placements)
      if (tile.frames.length > 0) this.frames.set(tile, imageAt(tile, milliseconds));
    batchesOf(this.placements, milliseconds).forEach(({ picture, quads }, renderOrder) => {
      const mesh = new Mesh(quadGeometry(quads), this.materialFor(picture));
      this.root.add(Object.assign(mesh, { renderOrder }));
    });
  }

  private clear(): void {
    for (const mesh of this.root.children as Mesh[]) mesh.geometry.dispose();
    this.root.clear();
    this.frames.clear();
  }

  private materialFor(picture: Picture): QuadMaterial {
    const known = this.materials.get(picture);
    if (known) return known;
    const { tintcolor = "#ffffff", opacity } = this.layer;
    const tint = parseColour(tintcolor);
    const material = new QuadMaterial(picture, tint.setW(tint.w * opacity));
    material.depthTest = false;
    // Either way it blends. This decides whether three.js draws it before or after opaque models.
    material.transparent = isForeground(this.layer);
    this.materials.set(picture, material);
    return material;
  }
}
