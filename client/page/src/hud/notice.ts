// Plain words for when the game cannot go on, or something is amiss.
import type { Closure, Reason } from "@statecast/client";
import { byId, element } from "../dom";

const words: Partial<Record<Reason, readonly [string, string]>> = {
  full: [
    "The server is full",
    "It has all the players that it can take. Try again when someone has left.",
  ],
  shutdown: ["The server has stopped", "Start it again, and then rejoin."],
  unreachable: ["The server cannot be reached", "Check that it is running."],
  connection_lost: ["The connection was lost", "The server or the network may be down."],
  server_silent: ["The server has stopped answering", "The server or the network may be down."],
  version_mismatch: [
    "This page is out of date",
    "The server has another version. Reload to get its page.",
  ],
  too_slow: ["The connection is too slow", "This page fell too far behind the game."],
  silent: ["You were away too long", "The server heard nothing from this page, and let it go."],
  unauthorized: ["This game needs an invitation", "Open it by a fresh link from its own site."],
  expired: ["It is too late to join", "Your place, or your invitation, has lapsed."],
  replaced: ["You are playing elsewhere", "Another connection has taken up your player."],
  left: ["You have left the game", ""],
};

/** Over the whole game, in place of any other. */
export function showCard(card: HTMLElement): void {
  byId("notice").replaceChildren(card);
  byId("notice").hidden = false;
}

export function showNotice(heading: string, detail: string): void {
  const again = element("button", "", "Try again");
  again.addEventListener("click", () => location.reload());
  showCard(element("div", "card", element("h2", "", heading), element("p", "", detail), again));
}

export function hideNotice(): void {
  byId("notice").hidden = true;
}

export function showClosure({ reason, message }: Closure): void {
  showNotice(...(words[reason] ?? ["The game has ended", `The cause: ${message}.`]));
}

export function warn(message: string): void {
  byId("warnings").append(element("li", "card", message));
}
