// Decides whether a key is for the game's view, or for one of the workbench's controls.
import type { MouseEvent } from "react";

export function isForTheView({ target, ctrlKey, altKey, metaKey }: KeyboardEvent): boolean {
  const isOnView = target instanceof Element && target.matches("body, #view");
  return isOnView && !ctrlKey && !altKey && !metaKey;
}

/** After a click with the mouse on a button, keys go to the game again. */
export function dropFocusAfterClick({ detail, target }: MouseEvent): void {
  const control = (target as Element).closest<HTMLElement>("button, summary, [type=checkbox]");
  if (detail > 0) control?.blur();
}
