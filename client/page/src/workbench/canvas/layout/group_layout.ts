// Places the boxes of one group, and routes the legs between them, with ELK's layered algorithm.
import type { ElkExtendedEdge, ElkNode, ElkPort, ElkShape, LayoutOptions } from "elkjs/lib/elk-api";
import { type Arrow, type Box, isDot } from "./diagram";
import type { Point, Rect, Size } from "./geometry";
import type { Leg } from "./legs";

export type Engine = (graph: ElkNode) => Promise<ElkNode>;

/** A box as the group around it sees it. */
export interface Block extends Size {
  readonly box: Box;
  /** Where arrows cross its border, from its corner. */
  readonly crossings: ReadonlyMap<Arrow, Point>;
}

export interface GroupLayout extends Size {
  readonly corners: ReadonlyMap<Box, Point>;
  /** Downwards. A leg that meets the group's border stops short of it. */
  readonly routes: ReadonlyMap<Leg, { readonly points: Point[]; readonly label?: Rect }>;
}

type Side = "NORTH" | "SOUTH";

const gap = 28;
const portGap = 14;
const aspectRatio = 1.5;
/** With more legs, ELK makes less effort to keep them straight and apart. */
const manyLegs = 40;

/** Cuts a long chain of states into columns. */
const wrapping = { "elk.layered.wrapping.strategy": "MULTI_EDGE" };

function optionsFor(legs: readonly Leg[]): LayoutOptions {
  const isLarge = legs.length > manyLegs;
  return {
    "elk.algorithm": "layered",
    "elk.direction": "DOWN",
    "elk.edgeRouting": "ORTHOGONAL",
    "elk.padding": "[top=0,left=0,bottom=0,right=0]",
    "elk.aspectRatio": `${aspectRatio}`,
    // Packed one above another, unconnected parts would stand in the way to the border.
    "elk.separateConnectedComponents": `${!legs.some(meetsBorder)}`,
    "elk.spacing.componentComponent": `${gap}`,
    "elk.spacing.nodeNode": "16",
    "elk.spacing.edgeNode": "14",
    "elk.spacing.edgeEdge": "10",
    "elk.layered.spacing.nodeNodeBetweenLayers": "18",
    "elk.layered.spacing.edgeNodeBetweenLayers": "14",
    "elk.layered.spacing.edgeEdgeBetweenLayers": "8",
    "elk.layered.thoroughness": isLarge ? "2" : "7",
    "elk.layered.nodePlacement.strategy": isLarge ? "BRANDES_KOEPF" : "NETWORK_SIMPLEX",
    // The file's order settles ties, so that a small edit makes a small change.
    "elk.layered.considerModelOrder.strategy": isLarge ? "NONE" : "NODES_AND_EDGES",
  };
}

export async function layOutGroup(
  blocks: readonly Block[],
  legs: readonly Leg[],
  labelOf: (leg: Leg) => Size | undefined,
  engine: Engine,
): Promise<GroupLayout> {
  const graph = { id: "group", ...elementsOf(blocks, legs, labelOf) };
  const run = (more?: LayoutOptions) =>
    engine(structuredClone({ ...graph, layoutOptions: { ...optionsFor(legs), ...more } }));
  const plain = await run();
  const isChain = (plain.height ?? 0) > Math.max(2000, 2.5 * (plain.width ?? 0));
  const result = isChain && !legs.some(meetsBorder) ? await run(wrapping) : plain;

  const rects = new Map(result.children?.map((node) => [node.id, rectOf(node)]));
  const sections = new Map(result.edges?.map(({ id, sections = [] }) => [id, sections]));
  const routeOf = (i: number) => ({
    points: [`to${i}`, `on${i}`]
      .flatMap((id) => sections.get(id) ?? [])
      .flatMap(({ startPoint, bendPoints = [], endPoint }) => [
        startPoint,
        ...bendPoints,
        endPoint,
      ]),
    label: rects.get(`label${i}`),
  });
  return {
    width: result.width ?? 0,
    height: result.height ?? 0,
    corners: new Map(blocks.map(({ box }, i) => [box, rects.get(`box${i}`) ?? rectOf()])),
    routes: new Map(legs.map((leg, i) => [leg, routeOf(i)])),
  };
}

function elementsOf(
  blocks: readonly Block[],
  legs: readonly Leg[],
  labelOf: (leg: Leg) => Size | undefined,
) {
  const nodes = new Map(blocks.map((block, i) => [block.box, new BlockNode(`box${i}`, block)]));
  const others: ElkNode[] = [];
  const edges = legs.flatMap((leg, i) => {
    const attach = (box: Box | undefined, side: Side) => {
      const id = `${side}${i}`;
      const node = box && nodes.get(box);
      if (node) return node.attach(id, leg, side);
      const layer = side === "SOUTH" ? "FIRST_SEPARATE" : "LAST_SEPARATE";
      const layoutOptions = { "elk.layered.layering.layerConstraint": layer };
      others.push({ id, width: 0, height: 0, layoutOptions });
      return id;
    };
    const [upper, lower] = [attach(leg.upper, "SOUTH"), attach(leg.lower, "NORTH")];
    const label = labelOf(leg);
    if (!label) return [edgeOf(`to${i}`, upper, lower)];
    // A label is a node on the way. With ELK's own labels, wrapping loses the corners of routes.
    const id = `label${i}`;
    others.push({ id, width: label.width, height: label.height });
    return [edgeOf(`to${i}`, upper, id), edgeOf(`on${i}`, id, lower)];
  });
  return { children: [...[...nodes.values()].map((node) => node.toElk()), ...others], edges };
}

function edgeOf(id: string, source: string, target: string): ElkExtendedEdge {
  return { id, sources: [source], targets: [target] };
}

function meetsBorder({ upper, lower }: Leg): boolean {
  return !upper || !lower;
}

/** In rows, in the file's order. */
export function layOutGrid(blocks: readonly Block[]): GroupLayout {
  const area = blocks.reduce((sum, { width, height }) => sum + (width + gap) * (height + gap), 0);
  const rowWidth = Math.sqrt(area * aspectRatio);
  const corners = new Map<Box, Point>();
  let [x, y, width, height] = [0, 0, 0, 0];
  for (const block of blocks) {
    if (x > rowWidth) [x, y] = [0, height + gap];
    corners.set(block.box, { x, y });
    width = Math.max(width, x + block.width);
    height = Math.max(height, y + block.height);
    x += block.width + gap;
  }
  return { width, height, corners, routes: new Map() };
}

/** The width in which this many arrows can meet one side of a box. */
export function widthFor(arrows: number): number {
  return (arrows + 1) * portGap;
}

function rectOf({ x = 0, y = 0, width = 0, height = 0 }: ElkShape = {}): Rect {
  return { x, y, width, height };
}

/** ELK chooses where arrows meet a box, unless some of those places are fixed from inside it. */
class BlockNode {
  private readonly ports: ElkPort[] = [];
  private readonly taken: Point[];

  constructor(
    private readonly id: string,
    private readonly block: Block,
  ) {
    this.taken = [...block.crossings.values()];
  }

  /** Gives the id that the leg's edge should name. */
  attach(id: string, { arrow }: Leg, side: Side): string {
    if (!this.isFixed) return this.id;
    const y = side === "NORTH" ? 0 : this.block.height;
    const isOwn = arrow.from === this.block.box || arrow.to === this.block.box;
    const place = (isOwn ? undefined : this.block.crossings.get(arrow)) ?? this.freePlace(y);
    const layoutOptions = { "elk.port.side": side };
    this.ports.push({ id, x: place.x, y, width: 0, height: 0, layoutOptions });
    return id;
  }

  toElk(): ElkNode {
    const { id, ports, block } = this;
    const layoutOptions = { "elk.portConstraints": this.isFixed ? "FIXED_POS" : "FREE" };
    return { id, width: block.width, height: block.height, ports, layoutOptions };
  }

  private get isFixed(): boolean {
    return this.block.crossings.size > 0 || this.isDot;
  }

  /** Arrows meet a round or pointed box only at its middle. */
  private get isDot(): boolean {
    return isDot(this.block.box);
  }

  private freePlace(y: number): Point {
    const middle = this.block.width / 2;
    const isFree = (x: number) => this.taken.every((p) => p.y !== y || Math.abs(p.x - x) > 6);
    for (let step = 0; !this.isDot && step * portGap < this.block.width - portGap; step++) {
      const x = middle + Math.ceil(step / 2) * portGap * (step % 2 ? 1 : -1);
      if (!isFree(x)) continue;
      this.taken.push({ x, y });
      return { x, y };
    }
    return { x: middle, y };
  }
}
