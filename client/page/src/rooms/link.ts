// The room that the page's link names, as in `?room=cellar&difficulty=hard`.
import type { Client, Scalar, Values } from "@statecast/client";
import type { FieldInfo } from "../hud/fields";

export interface Destination {
  /** A name, or `anyRoom`. */
  readonly room: string;
  readonly roomParameters: Values;
}

export const mainRoom = "main";
export const anyRoom = "*";

/** The room that a client is in, with the parameters that it really has. */
export const joinedBy = ({ room = mainRoom, roomParameters }: Client): Destination => ({
  room,
  roomParameters,
});

/** The server neither lists a private room nor puts a quick match in it. */
export const isPrivate = (room: string) => room.startsWith("_");

/** It has 100 random bits, so only a player with the link finds the room. */
export function newPrivateRoom(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(20));
  return `_${Array.from(bytes, (byte) => (byte % 32).toString(32)).join("")}`;
}

const numberOf = (text: string) => (text.trim() === "" ? NaN : Number(text));

/** Text that does not fit its type stays text, so that the server refuses it in its own words. */
function parse({ type }: FieldInfo, text: string): Scalar {
  if (type === "text" || type === "enum" || type === "row") return text;
  if (type === "bool") return text === "true" || text === "false" ? text === "true" : text;
  const numbers = text.split(",").map(numberOf);
  if (numbers.length !== (type === "vector" ? 3 : 1) || !numbers.every(Number.isFinite))
    return text;
  const [x = 0, y = 0, z = 0] = numbers;
  return type === "vector" ? { x, y, z } : x;
}

export function roomIn(search: string): string {
  const room = new URLSearchParams(search).get("room") ?? "";
  return room || mainRoom;
}

/** Ignores keys other than `room` and the declared parameters. */
export function readQuery(search: string, declared: readonly FieldInfo[]): Destination {
  const query = new URLSearchParams(search);
  query.delete("room");
  const entries = declared.flatMap((field) => {
    const text = query.get(field.name);
    return text === null ? [] : [[field.name, parse(field, text)] as const];
  });
  return { room: roomIn(search), roomParameters: Object.fromEntries(entries) };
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
export function showInAddressBar(joined: Destination): void {
  const url = new URL(location.href);
  const query = [...new URLSearchParams(writeQuery(joined))];
  if (joined.room === mainRoom && !query.some(([name]) => url.searchParams.has(name))) return;
  for (const [name, value] of query) url.searchParams.set(name, value);
  history.replaceState(history.state, "", url);
}

/** A link for other players. It takes nothing from this page's query or fragment. */
export const linkTo = (destination: Destination) =>
  location.origin + location.pathname + writeQuery(destination);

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
