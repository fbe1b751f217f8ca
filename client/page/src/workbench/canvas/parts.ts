// How a state's or a transition's element gets its marks, and is known to events and to ARIA.
import { createContext } from "react";
import { hasClass, type Marks } from "./model/marks";

export const MarksContext = createContext<Marks>({});

export function elementId(key: string): string {
  return `canvas-${encodeURIComponent(key)}`;
}

export function partAttributes(key: string, label: string, classes: string) {
  return {
    id: elementId(key),
    role: "button",
    "data-part": key,
    "aria-label": label,
    "aria-pressed": hasClass({ classes }, "is-selected"),
  };
}
