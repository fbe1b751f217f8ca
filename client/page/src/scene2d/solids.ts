// Draws a level's solids without its art: as plain shapes, or as outlines over the art.
import {
  type Box2,
  BufferGeometry,
  CustomBlending,
  DoubleSide,
  Group,
  Mesh,
  MeshBasicMaterial,
  Vector2,
} from "three";
import type { ScrollingCamera } from "./camera";
import { type Edge, fillOf } from "./outline";
import { VisibleArea } from "./visible_area";

/** Gives triangles for an area. `pixel` is the size of one of the picture's, in metres. */
type Shapes = (outline: readonly Edge[], area: Box2, pixel: number) => Vector2[];

interface Part {
  readonly shapes: Shapes;
  readonly colour: number;
  readonly opacity: number;
}

export interface SolidsStyle {
  readonly parts: readonly Part[];
  readonly isOverEntities: boolean;
}

/** Triangles, since WebGL draws no line wider than a pixel. It lies within the solid. */
function stroke({ x0, y0, x1, y1 }: Edge, width: number): Vector2[] {
  const [a, b] = [new Vector2(x0, y0), new Vector2(x1, y1)];
  const inward = new Vector2(y0 - y1, x1 - x0).setLength(width);
  const [c, d] = [a.clone().add(inward), b.clone().add(inward)];
  return [a, b, c, c, b, d];
}

const lines =
  (pixels: number, { oneWay }: { oneWay: boolean }): Shapes =>
  (outline, { min, max }, pixel) =>
    outline
      .filter(({ isOneWay = false }) => isOneWay === oneWay)
      .filter(({ x0, x1 }) => Math.max(x0, x1) >= min.x && Math.min(x0, x1) <= max.x)
      .filter(({ y0, y1 }) => Math.max(y0, y1) >= min.y && Math.min(y0, y1) <= max.y)
      .flatMap((edge) => stroke(edge, pixels * pixel));

/** A line at each metre, without which a player in the open would not seem to move. */
const grid: Shapes = (_, { min, max }, pixel) => {
  const edges: Edge[] = [];
  for (let x = min.x; x <= max.x; x++) edges.push({ x0: x, y0: min.y, x1: x, y1: max.y });
  for (let y = min.y; y <= max.y; y++) edges.push({ x0: min.x, y0: y, x1: max.x, y1: y });
  return edges.flatMap((edge) => stroke(edge, pixel));
};

export const plainStyle: SolidsStyle = {
  parts: [
    { shapes: grid, colour: 0xffffff, opacity: 0.06 },
    { shapes: fillOf, colour: 0x55627d, opacity: 0.85 },
    { shapes: lines(3, { oneWay: false }), colour: 0xb4c0d8, opacity: 1 },
    { shapes: lines(3, { oneWay: true }), colour: 0xe0b878, opacity: 1 },
  ],
  isOverEntities: false,
};

export const outlineStyle: SolidsStyle = {
  parts: [
    { shapes: fillOf, colour: 0xff3df0, opacity: 0.15 },
    { shapes: lines(2, { oneWay: false }), colour: 0xff3df0, opacity: 1 },
    { shapes: lines(2, { oneWay: true }), colour: 0xffe600, opacity: 1 },
  ],
  isOverEntities: true,
};

export class Solids {
  /** In metres, right and down. */
  readonly root = new Group();
  isShown = false;
  private area = new VisibleArea();
  private pixelSize = 0;
  private outline: () => readonly Edge[] = () => [];
  private readonly parts: readonly { readonly shapes: Shapes; readonly mesh: Mesh }[];

  constructor(name: string, { parts, isOverEntities }: SolidsStyle, renderOrder: number) {
    Object.assign(this.root, { name, renderOrder });
    this.parts = parts.map(({ shapes, colour, opacity }, index) => {
      const material = new MeshBasicMaterial({
        color: colour,
        opacity,
        blending: CustomBlending,
        transparent: isOverEntities,
        depthTest: false,
        depthWrite: false,
        side: DoubleSide,
        forceSinglePass: true,
      });
      const mesh = Object.assign(new Mesh(new BufferGeometry(), material), { renderOrder: index });
      this.root.add(mesh);
      return { shapes, mesh };
    });
  }

  /** It asks for the outline only while it is shown. */
  load(outline: () => readonly Edge[]): void {
    this.outline = outline;
    this.area = new VisibleArea();
  }

  update({ view, pixelSize }: ScrollingCamera): void {
    this.root.visible = this.isShown;
    if (!this.isShown || (!this.area.cover(view) && pixelSize === this.pixelSize)) return;
    this.pixelSize = pixelSize;
    for (const { shapes, mesh } of this.parts) {
      mesh.geometry.dispose();
      const points = shapes(this.outline(), this.area.box, pixelSize);
      mesh.geometry = new BufferGeometry().setFromPoints(points);
    }
  }
}
