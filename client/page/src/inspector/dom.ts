// The inspector's DOM helpers. Strings only ever become text nodes.
import { element as html } from "../dom";

export { html };
export { setText } from "../dom";

type Child = Node | string;

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number> = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

export function button(className: string, label: string, act: () => void): HTMLButtonElement {
  const element = html("button", className, label);
  element.addEventListener("click", (event) => {
    // After a click with the mouse, the space bar belongs to the game again.
    if (event.detail > 0) element.blur();
    act();
  });
  return element;
}

/** A part of the panel that can be folded away. */
export function section(className: string, title: string, ...children: Child[]): HTMLElement {
  const element = html("details", `section ${className}`, html("summary", "", title), ...children);
  element.open = true;
  return element;
}

/** Folds away the sections of `next` that are folded in `last`. */
export function foldAlike(last: Element, next: Element): void {
  const sectionsOf = (part: Element) => [...part.querySelectorAll<HTMLDetailsElement>(".section")];
  const folded = sectionsOf(last).flatMap(({ open, className }) => (open ? [] : [className]));
  for (const each of sectionsOf(next)) each.open = !folded.includes(each.className);
}

export interface Row<Item> {
  readonly element: Element;
  update(item: Item): void;
}

/** A keyed list: each element lasts as long as its item, and so keeps its focus and hover. */
export class Rows<Item> {
  private rows = new Map<string, Row<Item>>();

  constructor(
    readonly element: HTMLElement,
    private readonly keyOf: (item: Item, index: number) => string,
    private readonly create: (item: Item) => Row<Item>,
  ) {}

  update(items: readonly Item[]): void {
    const rows = new Map<string, Row<Item>>();
    for (const [index, item] of items.entries()) {
      const key = this.keyOf(item, index);
      const row = this.rows.get(key) ?? this.create(item);
      row.update(item);
      rows.set(key, row);
    }
    for (const [key, row] of this.rows) if (!rows.has(key)) row.element.remove();
    let next = this.element.firstElementChild;
    for (const { element } of rows.values()) {
      if (element === next) next = next.nextElementSibling;
      else this.element.insertBefore(element, next);
    }
    this.rows = rows;
  }
}
