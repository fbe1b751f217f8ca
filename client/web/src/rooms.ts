// Asks a server which rooms are open.
import { addressOf, notAServer } from "./address.js";
import { fieldsOf, valuesFromJson } from "./json.js";
import type { Value } from "./sample.js";

export interface RoomInfo {
  readonly name: string;
  readonly players: number;
  readonly maxPlayers: number;
  /** Those that it was opened with. Their texts come from a player, so show them as text. */
  readonly parameters: Readonly<Record<string, Value>>;
}

const timeoutMilliseconds = 5000;

function roomOf(json: unknown): RoomInfo | undefined {
  const { name, players, max_players: maxPlayers, parameters } = fieldsOf(json);
  return typeof name === "string" && typeof players === "number" && typeof maxPlayers === "number"
    ? { name, players, maxPlayers, parameters: valuesFromJson(parameters) }
    : undefined;
}

/**
 * The listed rooms of a server, or of its whole cluster. `url` is as for a client. It rejects with
 * an Error if no list has come within five seconds.
 */
export async function listRooms(url: string): Promise<RoomInfo[]> {
  const address = addressOf(url);
  if (!address) throw new TypeError(notAServer(url));
  const route = new URL("rooms", address.join);
  const signal = AbortSignal.timeout(timeoutMilliseconds);
  const reply = await fetch(route, { signal }).catch((cause: unknown) => {
    throw new Error(`cannot reach ${route.origin}`, { cause });
  });
  const { rooms } = fieldsOf(await reply.json().catch(() => undefined));
  const list = reply.ok && Array.isArray(rooms) ? rooms.map(roomOf) : undefined;
  if (list?.every((room) => room !== undefined)) return list;
  throw new Error(`${route.href} gave no list of rooms (HTTP ${reply.status})`);
}
