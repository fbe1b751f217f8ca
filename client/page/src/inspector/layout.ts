// Where a statechart's boxes and arrows go. Dagre has no arrows that end on a group, so each state
// lays out its own children, innermost first, and is then a plain box to its parent.
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from "@dagrejs/dagre";
import type { StateId } from "./api";
import type { Machine } from "./machine";

export interface Point2 {
  x: number;
  y: number;
}

/** `x` and `y` are its top left corner. */
export interface Rectangle extends Point2 {
  readonly width: number;
  readonly height: number;
}

export interface Box extends Rectangle {
  readonly state: StateId;
  /** A state's own box, or what its own arrows end on and start from inside that. */
  readonly role: "state" | "start" | "any";
  readonly title: string;
  /** Its transitions that lead to no other state. */
  readonly notes: readonly { readonly transition: string; readonly text: string }[];
}

export interface Arrow {
  /** Absent on the way to an initial state. */
  readonly transition?: string;
  readonly target: StateId;
  readonly points: Point2[];
  readonly lines: readonly string[];
  /** The centre of those lines. */
  readonly label: Point2;
}

export interface Drawing {
  /** Outer ones first. */
  readonly boxes: readonly [Box, ...Box[]];
  readonly arrows: readonly Arrow[];
}

/** In pixels, for the chart's monospaced type. */
export const metrics = { title: 26, line: 13, titleLetter: 7.3, letter: 6.1, padding: 14 };
/** With more arrows, layout would freeze the page and the chart would be unreadable. */
const mostArrows = 300;
const lineLetters = 18;
const mostLines = 4;
const noteLetters = 30;

/** An arrow as the state that holds both its ends sees it. */
interface Link {
  readonly transition?: string;
  readonly target: StateId;
  readonly label: string;
  readonly from: StateId | "start" | "any";
  readonly to: StateId | "start";
}

export function layOut(machine: Machine): Drawing & { readonly tooManyArrows: boolean } {
  const links = linksOf(machine);
  const tooManyArrows = [...links.values()].flat().length > mostArrows;
  const drawing = layOutState(machine, 0, tooManyArrows ? new Map<StateId, Link[]>() : links);
  return { ...drawing, tooManyArrows };
}

function linksOf(machine: Machine): Map<StateId, Link[]> {
  const links = new Map<StateId, Link[]>(machine.kind.states.map((_, id) => [id, []]));
  const connect = (source: StateId, target: StateId, label: string, transition?: string) => {
    const [above, below] = [machine.lineage(source), machine.lineage(target)];
    const holder = above.filter((id) => below.includes(id)).at(-1) ?? 0;
    const inside = transition === undefined ? "start" : "any";
    const [from, to] = [
      holder === source ? inside : source,
      holder === target ? "start" : target,
    ] as const;
    links.get(holder)?.push({ transition, target, label, from, to });
  };
  for (const [id, state] of machine.kind.states.entries()) {
    // A child that is initial needs no arrow: the chart marks it.
    for (const target of state.initial) {
      if (machine.state(target).parent !== id) connect(id, target, "");
    }
  }
  for (const { id, source, targets, label } of machine.kind.transitions) {
    for (const target of targets) if (target !== source) connect(source, target, label, id);
  }
  return links;
}

function layOutState(machine: Machine, id: StateId, links: Map<StateId, Link[]>): Drawing {
  const { name, type } = machine.state(id);
  const mark = { history: "Ⓗ ", deep_history: "Ⓗ* " }[type as string] ?? "";
  const title = shorten(mark + (id === 0 ? machine.kind.name : name), noteLetters);
  const notes = machine.kind.transitions
    .filter(({ source, targets }) => source === id && (!targets.length || targets.includes(id)))
    .map((each) => ({ transition: each.id, text: shorten(`↻ ${each.label}`, noteLetters) }));
  const top = metrics.title + notes.length * metrics.line + (notes.length > 0 ? 4 : 0);
  const inner = machine.isLeaf(id) ? undefined : layOutChildren(machine, id, links);
  const width =
    2 * metrics.padding +
    Math.max(
      inner?.width ?? 44,
      title.length * metrics.titleLetter,
      ...notes.map(({ text }) => text.length * metrics.letter),
    );
  const height = top + (inner ? inner.height + metrics.padding : 0);
  const box: Box = { state: id, role: "state", title, notes, x: 0, y: 0, width, height };
  if (inner) shift(inner, (width - inner.width) / 2, top);
  return { boxes: [box, ...(inner?.boxes ?? [])], arrows: inner?.arrows ?? [] };
}

function layOutChildren(machine: Machine, id: StateId, links: Map<StateId, Link[]>) {
  const own = links.get(id) ?? [];
  const parts = new Map<string, Drawing>();
  for (const child of machine.children(id))
    parts.set(`${child}`, layOutState(machine, child, links));
  for (const [role, width, height] of [
    ["start", 9, 9],
    ["any", 32, 17],
  ] as const) {
    if (!own.some(({ from, to }) => from === role || to === role)) continue;
    const box = { state: id, role, title: "", notes: [], x: 0, y: 0, width, height };
    parts.set(role, { boxes: [box], arrows: [] });
  }

  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  // States with no arrows between them share a rank. The panel is tall, so that is then a column.
  const rankdir = own.length === 0 ? "LR" : "TB";
  graph.setGraph({ rankdir, nodesep: 18, edgesep: 10, ranksep: 20 });
  for (const [name, { boxes }] of parts) {
    graph.setNode(name, { width: boxes[0].width, height: boxes[0].height });
  }
  const depth = machine.lineage(id).length;
  const partOf = (end: Link["from"]) =>
    `${(typeof end === "string" ? end : machine.lineage(end)[depth]) ?? id}`;
  const edges = own.map((link, index) => {
    const lines = wrap(link.label.replace(/^when /, ""));
    const width = Math.max(0, ...lines.map((line) => line.length)) * metrics.letter;
    const edge: EdgeLabel = { width, height: lines.length * metrics.line, labelpos: "c" };
    graph.setEdge(partOf(link.from), partOf(link.to), edge, `${index}`);
    return { link, lines, edge };
  });
  layout(graph);

  for (const [name, part] of parts) {
    const { x = 0, y = 0, width, height } = graph.node(name);
    shift(part, x - width / 2, y - height / 2);
  }
  const boxes = [...parts.values()].flatMap((part) => part.boxes);
  const arrows = [...parts.values()].flatMap((part) => part.arrows);
  for (const { link, lines, edge } of edges) {
    const points = (edge.points ?? []).map(({ x, y }) => ({ x, y }));
    // Dagre stopped at the children. An end that lies deeper is reached in a straight line.
    const reach = (end: Link["from"], from: Point2 | undefined) => {
      const box = boxes.find(({ state, role }) => state === end && role === "state");
      return box && from && !parts.has(`${end}`) ? [nearestOn(box, from)] : [];
    };
    arrows.push({
      transition: link.transition,
      target: link.target,
      points: [...reach(link.from, points[0]), ...points, ...reach(link.to, points.at(-1))],
      lines,
      label: { x: edge.x ?? 0, y: edge.y ?? 0 },
    });
  }
  const { width = 0, height = 0 } = graph.graph();
  return { boxes, arrows, width, height };
}

function shift(drawing: { boxes: readonly Box[]; arrows: readonly Arrow[] }, x: number, y: number) {
  const spots = drawing.arrows.flatMap((arrow) => [...arrow.points, arrow.label]);
  for (const spot of [...drawing.boxes, ...spots]) {
    spot.x += x;
    spot.y += y;
  }
}

function nearestOn(box: Rectangle, { x, y }: Point2): Point2 {
  const corner = 8;
  return {
    x: Math.min(Math.max(x, box.x + corner), box.x + box.width - corner),
    y: Math.min(Math.max(y, box.y), box.y + box.height),
  };
}

function shorten(text: string, letters: number): string {
  return text.length <= letters ? text : `${text.slice(0, letters - 1)}…`;
}

function wrap(text: string, lines = mostLines): string[] {
  if (text.length <= lineLetters || lines === 1) return text ? [shorten(text, lineLetters)] : [];
  const gaps = [" ", "."].map((gap) => text.lastIndexOf(gap, lineLetters));
  const end = gaps.find((gap) => gap > 0) ?? lineLetters;
  return [text.slice(0, end), ...wrap(text.slice(end).trim(), lines - 1)];
}
