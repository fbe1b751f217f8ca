// The round trip to the server, or that the client is looking for it again.
import type { Session } from "@statecast/client";
import { setText } from "../dom";

export function showConnection(badge: HTMLElement, session: Session): void {
  const { game, isReconnecting, statistics } = session;
  // It is not known more exactly, and would only flicker.
  const milliseconds = 10 * Math.round(100 * statistics.roundTrip);
  // A replay takes no input, and so has no round trip.
  badge.hidden = game?.isReplay === true && !isReconnecting;
  badge.classList.toggle("lost", isReconnecting);
  setText(badge, isReconnecting ? "Reconnecting…" : `ping ${milliseconds} ms`);
}
