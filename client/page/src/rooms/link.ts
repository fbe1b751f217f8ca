// The room that the page's link names, as in `?room=cellar&difficulty=hard`.
import type { Value, Values } from "@statecast/client";
import type { FieldInfo } from "../hud/fields";

export interface Destination {
  /** A name, or `anyRoom`. */
  readonly room: string;
  readonly roomParameters: Values;
}

export const mainRoom = "main";
export const anyRoom = "*";

const numberOf = (text: string) => (text.trim() === "" ? NaN : Number(text));

/** Text that does not fit its type stays text, so that the server refuses it in its own words. */
function parse({ type }: FieldInfo, text: string): Value {
  if (type === "text" || type === "enum") return text;
  if (type === "bool") return text === "true" || text === "false" ? text === "true" : text;
  const numbers = text.split(",").map(numberOf);
  if (numbers.length !== (type === "vector" ? 3 : 1) || !numbers.every(Number.isFinite))
    return text;
  const [x = 0, y = 0, z = 0] = numbers;
  return type === "vector" ? { x, y, z } : x;
}

/** Ignores keys other than `room` and the declared parameters. */
export function readQuery(search: string, declared: readonly FieldInfo[]): Destination {
  const query = new URLSearchParams(search);
  const room = query.get("room") ?? "";
  query.delete("room");
  const entries = declared.flatMap((field) => {
    const text = query.get(field.name);
    return text === null ? [] : [[field.name, parse(field, text)] as const];
  });
  return { room: room || mainRoom, roomParameters: Object.fromEntries(entries) };
}

export function writeQuery({ room, roomParameters }: Destination): string {
  const query = new URLSearchParams({ room });
  for (const [name, value] of Object.entries(roomParameters)) {
    if (value === null || value === undefined || name === "room") continue;
    query.set(name, typeof value === "object" ? `${value.x},${value.y},${value.z}` : `${value}`);
  }
  return `?${query}`;
}

/** Makes the address bar a link to the room that was joined. A plain link to main stays plain. */
export function showInAddressBar(room: string): void {
  const url = new URL(location.href);
  if (room === (url.searchParams.get("room") ?? mainRoom)) return;
  url.searchParams.set("room", room);
  history.replaceState(history.state, "", url);
}

/** Loads the page afresh, so that nothing of one room is left over in the next. */
export function navigateTo(destination: Destination, joinToken: string | undefined): void {
  const url = new URL(location.href);
  url.search = writeQuery(destination);
  if (joinToken !== undefined) {
    const fragment = new URLSearchParams(url.hash.slice(1));
    fragment.set("join", joinToken);
    url.hash = String(fragment);
  }
  // Navigate through the history API, whose state holds the admin's token.
  if (url.search === location.search) history.replaceState(history.state, "", url);
  else history.pushState(history.state, "", url);
  location.reload();
}
