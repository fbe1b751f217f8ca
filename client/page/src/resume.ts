// Carries a player across a reload of its tab.
import { Client } from "@statecast/client";

export interface SavedPlayer {
  readonly room: string;
  /** The room that the page's address names, which stays the same when the player travels. */
  readonly linkedRoom: string;
  readonly resumeKey: string;
  /** The one that it joined with. It is spent, but a travel still asks for it. */
  readonly token: string | undefined;
}

/** One origin may serve several games, each under its own path. */
const item = `statecast player ${location.pathname}`;

/** Call it only as the page unloads. A duplicate of a tab gets a copy of whatever is stored. */
export function savePlayer(player: SavedPlayer): void {
  try {
    sessionStorage.setItem(item, JSON.stringify(player));
  } catch {
    // The browser forbids storage, so the next page joins as a new player.
  }
}

/** Removes the saved player from the storage, and returns it if it came by a link to this room. */
export function takeSavedPlayer(linkedRoom: string): SavedPlayer | undefined {
  try {
    const saved = JSON.parse(sessionStorage.getItem(item) ?? "null") as SavedPlayer | null;
    sessionStorage.removeItem(item);
    return saved?.linkedRoom === linkedRoom ? saved : undefined;
  } catch {
    return undefined;
  }
}

/** If the player of its `resumeKey` has gone, it ends as "expired" and joins as nobody else. */
export class ResumingClient extends Client {
  override pollRequest(now: number) {
    // A session drops a stale key, and its next request would be for a new player.
    if (!this.game && !this.closure && this.resumeKey === "")
      this.close({ reason: "expired", message: "the saved player has left" });
    return super.pollRequest(now);
  }
}
