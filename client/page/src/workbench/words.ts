// Puts times, entities and paths into words.
import type { Entity } from "@statecast/client";

/** "1:05" */
export function clockText(seconds: number): string {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** "2.4 s", or from a minute "1:05". */
export const durationText = (seconds: number) =>
  seconds < 60 ? `${seconds.toFixed(1)} s` : clockText(seconds);

/** "guard 2" */
export const entityText = (kind: string | undefined, id: Entity) => `${kind ?? "entity"} ${id}`;

/** The last name of a path, whether of a state or of a file. */
export const lastName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const percentText = (weight: number) => `${Math.round(weight * 100)}%`;
