// Small DOM helpers. Strings always become text, never markup.
import type { Color } from "three";

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** A button that does not submit its form. */
export function button(className: string, text: string, onClick: () => void): HTMLButtonElement {
  const made = element("button", className, text);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

export function form(
  className: string,
  parts: readonly HTMLElement[],
  onSubmit: () => void,
): HTMLFormElement {
  const made = element("form", className, ...parts);
  made.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return made;
}

/** Returns keyboard focus to the game. */
export function dropFocus(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** Gives the styles a character's colour, which changes with its team. */
export function tint({ style }: HTMLElement, colour: Color): void {
  style.setProperty("--kind", colour.getStyle());
}

/** Skips unchanged text, since rewriting it would cost a layout and clear the user's selection. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}
