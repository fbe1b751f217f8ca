// Asks a server which rooms are open.
import { Core } from "./core.js";
import type { GameTypes } from "./game_types.js";
import type { RecordReader } from "./record_reader.js";
import { readClosure, readScalars } from "./records.js";
import { normalise } from "./url.js";

export interface RoomInfo<G extends GameTypes = GameTypes> {
  readonly name: string;
  readonly players: number;
  readonly maxPlayers: number;
  /** Those that it was opened with. Their texts come from a player, so show them as text. */
  readonly parameters: G["roomParameters"];
}

const timeoutMilliseconds = 5000;

const readRoom = (r: RecordReader): RoomInfo => ({
  name: r.text(),
  players: r.number(),
  maxPlayers: r.number(),
  parameters: Object.fromEntries(readScalars(r)),
});

let core: Core | undefined;

/**
 * The listed rooms of a server, or of its whole cluster. `url` is as for a client. It rejects with
 * an Error if no list has come within five seconds.
 */
export async function listRooms<G extends GameTypes = GameTypes>(
  url: string,
): Promise<RoomInfo<G>[]> {
  core ??= new Core();
  const found = core.read(core.with(normalise(url)).rooms_url());
  if (found.flag()) throw new TypeError(readClosure(found).message);
  const route = new URL(found.text());
  const { status, text } = await fetch(route, { signal: AbortSignal.timeout(timeoutMilliseconds) })
    .then(async (reply) => ({ status: reply.status, text: await reply.text() }))
    .catch((cause: unknown) => {
      throw new Error(`cannot reach ${route.origin}`, { cause });
    });
  const listed = core.read(core.with(text).read_rooms(status));
  if (listed.flag()) throw new Error(readClosure(listed).message);
  return listed.list(readRoom) as RoomInfo<G>[];
}
