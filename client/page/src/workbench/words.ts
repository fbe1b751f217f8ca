// Puts times, entities, transitions and paths into words.
import type { Entity } from "@statecast/client";
import type { Kind, Transition } from "./api/kinds";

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

/** "Patrol → Chase", or "Idle → Slam or Sweep" for one that draws its target. */
export function transitionText({ states }: Kind, { source, targets, draws }: Transition): string {
  const from = source === 0 ? "any state" : (states[source]?.name ?? "");
  const to = targets.map((id) => states[id]?.name).join(draws ? " or " : " and ");
  return to ? `${from} → ${to}` : `${from} stays`;
}

/** The last name of a path, whether of a state or of a file. */
export const lastName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const percentText = (weight: number) => `${Math.round(weight * 100)}%`;
