// Shows errors and warnings to the player.
import type { Closure, Reason } from "@statecast/client";
import { button, byId, element } from "../dom";
import { playAsAnotherGuest } from "../guest";

const warningMilliseconds = 15_000;

const words: Partial<Record<Reason, readonly [string, string]>> = {
  full: [
    "There is no free seat",
    "The room or the server is full. Try again when someone has left.",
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
  moved: ["The room has moved", "It went to another server, and this page could not follow it."],
  room_closed: ["This room has closed", "An admin closed it, or its game failed."],
  travel: ["The next room cannot be reached", "The server or the network may be down."],
  unavailable: ["Your saved player cannot be loaded", "Try again in a moment."],
};

/** Shows a card over the whole game, replacing any other card. */
export function showCard(card: HTMLElement): void {
  byId("modal").replaceChildren(card);
  byId("modal").hidden = false;
}

const again = () => button("", "Try again", () => location.reload());

export function showProblem(heading: string, detail: string, buttons = [again()]): void {
  const actions = element("div", "actions", ...buttons);
  showCard(element("div", "card", element("h2", "", heading), element("p", "", detail), actions));
}

export function hideModal(): void {
  byId("modal").hidden = true;
}

/** Strips the client's prefix, such as "the server ended the connection (…): ". */
export const serverMessage = ({ message }: Closure) => message.replace(/^.*?\): /, "");

/** `chooseRoom` is offered where another room might do better. */
export function showClosure({ reason, message }: Closure, chooseRoom?: () => void): void {
  const [heading, detail] = words[reason] ?? ["The game has ended", `The cause: ${message}.`];
  const buttons = [again()];
  if (chooseRoom && ["full", "moved", "room_closed"].includes(reason))
    buttons.push(button("quiet", "Rooms", chooseRoom));
  showProblem(heading, detail, buttons);
}

/** Two tabs are how people try a game by themselves, so this must not be a dead end. */
export function showGuestReplaced(): void {
  showProblem(
    "You are playing in another tab",
    "This game saves your player, so it can be in only one place. " +
      "To try it with two, this tab can be another guest until it is closed.",
    [
      button("", "Play as another guest", playAsAnotherGuest),
      button("quiet", "Bring my player here", () => location.reload()),
    ],
  );
}

/** For a link whose room has a bad name or bad parameters, which no second try would mend. */
export function showBadRoom(closure: Closure, chooseRoom: () => void): void {
  const detail = `The server says: ${serverMessage(closure)}`;
  showProblem("This link opens no room", detail, [button("", "Rooms", chooseRoom)]);
}

/** The warning goes after a while, since it covers part of the game. */
export function warn(message: string): void {
  const warning = byId("warnings").appendChild(element("li", "card", message));
  setTimeout(() => warning.remove(), warningMilliseconds);
}
