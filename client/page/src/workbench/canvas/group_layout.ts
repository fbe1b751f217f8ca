// Places the boxes of one group, and routes the legs between them, with ELK's layered algorithm.
import type { ElkExtendedEdge, ElkNode, ElkPort, ElkShape } from "elkjs/lib/elk-api";
import type { Arrow, Box } from "./diagram";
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

const gap = 28;
const portGap = 14;
const aspectRatio = 1.5;
/** With more legs, ELK makes less effort to keep them straight and apart. */
const manyLegs = 120;

function optionsFor(legs: readonly Leg[]): Record<string, string> {
  const meetsBorder = legs.some(({ upper, lower }) => !upper || !lower);
  const isLarge = legs.length > manyLegs;
  return {
    "elk.algorithm": "layered",
    "elk.direction": "DOWN",
    "elk.edgeRouting": "ORTHOGONAL",
    "elk.padding": "[top=0,left=0,bottom=0,right=0]",
    "elk.aspectRatio": `${aspectRatio}`,
    // Packed one above another, unconnected parts would stand in the way to the border.
    "elk.separateConnectedComponents": `${!meetsBorder}`,
    "elk.spacing.componentComponent": `${gap}`,
    "elk.spacing.nodeNode": `${gap}`,
    "elk.spacing.edgeNode": "14",
    "elk.spacing.edgeEdge": "10",
    "elk.layered.spacing.nodeNodeBetweenLayers": "18",
    "elk.layered.spacing.edgeNodeBetweenLayers": "14",
    "elk.layered.spacing.edgeEdgeBetweenLayers": "8",
    "elk.layered.thoroughness": isLarge ? "1" : "10",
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
  const nodes = new Map(blocks.map((block, i) => [block.box, new BlockNode(`n${i}`, block)]));
  const borderNodes: ElkNode[] = [];
  const edges = legs.map((leg, i): ElkExtendedEdge => {
    const attach = (end: "upper" | "lower") => {
      const id = `${end}${i}`;
      const box = leg[end];
      const node = box && nodes.get(box);
      if (node) return node.attach(id, leg, end === "upper" ? "SOUTH" : "NORTH");
      const layer = end === "upper" ? "FIRST_SEPARATE" : "LAST_SEPARATE";
      const layoutOptions = { "elk.layered.layering.layerConstraint": layer };
      borderNodes.push({ id, width: 0, height: 0, layoutOptions });
      return id;
    };
    const size = labelOf(leg);
    const layoutOptions = {
      "elk.edgeLabels.inline": "true",
      "elk.layered.edgeLabels.centerLabelPlacementStrategy": leg.isUpward
        ? "HEAD_LAYER"
        : "TAIL_LAYER",
    };
    // ELK passes over a label that has no text.
    const labels = size && [{ text: "-", width: size.width, height: size.height, layoutOptions }];
    return { id: `e${i}`, sources: [attach("upper")], targets: [attach("lower")], labels };
  });
  const children = [...[...nodes.values()].map((node) => node.toElk()), ...borderNodes];
  const result = await engine({ id: "group", layoutOptions: optionsFor(legs), children, edges });

  const routeOf = ({ sections = [], labels = [] }: Partial<ElkExtendedEdge> = {}) => ({
    points: sections.flatMap((s) => [s.startPoint, ...(s.bendPoints ?? []), s.endPoint]),
    label: labels.map(rectOf)[0],
  });
  return {
    width: result.width ?? 0,
    height: result.height ?? 0,
    corners: new Map(blocks.map(({ box }, i) => [box, rectOf(result.children?.[i])])),
    routes: new Map(legs.map((leg, i) => [leg, routeOf(result.edges?.[i])])),
  };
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
  attach(id: string, { arrow }: Leg, side: "NORTH" | "SOUTH"): string {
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
    return this.block.box.role === "start" || this.block.box.role === "fork";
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
