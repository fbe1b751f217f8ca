// A statechart in SVG, with the active states lit and the last transition marked.
import type { EntityDetails, StateId } from "./api";
import { html, section, svg } from "./dom";
import { type Arrow, type Box, layOut, metrics, type Point2 } from "./layout";
import { lastChange, type Machine } from "./machine";

/** A wide chart shrinks this far to fit the panel, and then scrolls. */
const leastScale = 0.7;

export class Chart {
  readonly element: HTMLElement;
  private readonly states = new Map<StateId, Element>();
  private readonly transitions: { id: string; target: StateId; element: Element }[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly force: ((path: string) => void) | undefined,
  ) {
    const { boxes, arrows, tooManyArrows } = layOut(machine);
    const [width, height] = [boxes[0].width + 2, boxes[0].height + 2];
    const drawing = svg("svg", { viewBox: `-1 -1 ${width} ${height}` });
    drawing.append(...boxes.map((box) => this.drawBox(box)));
    drawing.append(...arrows.map((arrow) => this.drawArrow(arrow)));
    drawing.style.maxWidth = `${width * 1.1}px`;
    drawing.style.minWidth = `${width * leastScale}px`;

    const hints = [
      force && "Click a state to force it.",
      tooManyArrows && "There are too many arrows to draw.",
    ];
    this.element = section(
      "chart",
      "Statechart",
      html("div", "sheet", drawing),
      html("p", "hint", hints.filter(Boolean).join(" ")),
    );
  }

  update({ active, history }: EntityDetails): void {
    const lit = new Set(active.map(({ state }) => state));
    for (const [id, element] of this.states) element.classList.toggle("active", lit.has(id));
    const last = lastChange(history);
    const taken = last ? this.machine.taken(last) : [];
    for (const { id, target, element } of this.transitions) {
      const isLast = taken.some(
        (each) => each.id === id && (!each.draws || each.targets.includes(target)),
      );
      element.classList.toggle("last", isLast);
    }
  }

  private drawBox(box: Box): Element {
    const { x, y, width, height } = box;
    const centre = x + width / 2;
    if (box.role !== "state") {
      const label = box.role === "any" ? [svg("text", { x: centre, y: y + 12 }, "any")] : [];
      return svg(
        "g",
        { class: box.role },
        svg("rect", { x, y, width, height, rx: height / 2 }),
        ...label,
      );
    }

    const { type, path, parent } = this.machine.state(box.state);
    const isLeaf = this.machine.isLeaf(box.state);
    const isRegion = parent !== null && this.machine.state(parent).type === "parallel";
    const left = x + metrics.padding;
    const group = svg(
      "g",
      { class: `state ${type}${isRegion ? " region" : ""}` },
      svg("rect", { x, y, width, height, rx: 8 }),
      svg("text", { class: "name", x: isLeaf ? centre : left, y: y + 17.5 }, box.title),
    );
    group.classList.add(isLeaf ? "inner" : "outer");
    if (type === "final") {
      group.append(
        svg("rect", {
          class: "rim",
          x: x + 3,
          y: y + 3,
          width: width - 6,
          height: height - 6,
          rx: 5,
        }),
      );
    }
    if (parent !== null && this.machine.state(parent).initial.includes(box.state)) {
      group.append(
        svg("circle", { cx: x - 9, cy: y + 3, r: 2.5 }),
        svg("path", { class: "initial", d: `M${x - 9} ${y + 3}q0 10 8 10m-4 -3l4 3l-4 3` }),
      );
    }
    for (const [line, { transition, text }] of box.notes.entries()) {
      const baseline = y + metrics.title + (line + 0.6) * metrics.line;
      group.append(
        this.track(
          transition,
          box.state,
          svg("text", { class: "note", x: left, y: baseline }, text),
        ),
      );
    }
    this.states.set(box.state, group);
    if (box.state === 0) group.classList.add("machine");
    const { force } = this;
    if (box.state === 0 || !force) return group;

    group.setAttribute("role", "button");
    group.setAttribute("aria-label", `Force ${path}`);
    group.setAttribute("tabindex", "0");
    group.append(svg("title", {}, `Force ${path}`));
    group.addEventListener("click", () => force(path));
    group.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") force(path);
    });
    return group;
  }

  private drawArrow({ transition, target, points, lines, label }: Arrow): Element {
    const top = label.y - (lines.length * metrics.line) / 2;
    const group = svg(
      "g",
      { class: "arrow" },
      svg("path", { class: "shaft", d: curveThrough(points) }),
      svg("path", { class: "head", d: "M0 0L-7 3.5V-3.5Z", transform: placeHead(points) }),
      ...lines.map((line, i) =>
        svg("text", { x: label.x, y: top + (i + 0.75) * metrics.line }, line),
      ),
    );
    return transition === undefined ? group : this.track(transition, target, group);
  }

  private track(id: string, target: StateId, element: Element): Element {
    const transition = this.machine.transition(id);
    const lines = [this.machine.describe(transition), transition.label, transition.place];
    element.append(svg("title", {}, lines.join("\n")));
    this.transitions.push({ id, target, element });
    return element;
  }
}

/** From the first point to the last, rounding the corners between. */
function curveThrough(points: readonly Point2[]): string {
  const steps = points.map(({ x, y }, i) => {
    const next = points[i + 1];
    if (i === 0 || !next) return `${i === 0 ? "M" : "L"}${x} ${y}`;
    return `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
  });
  return steps.join("");
}

function placeHead(points: readonly Point2[]): string {
  const [from, to] = points.slice(-2);
  if (!from || !to) return "";
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return `translate(${to.x} ${to.y}) rotate(${degrees})`;
}
