// The round trip to the server, or that the client is looking for it again.
import type { Session } from "@statecast/client";
import { setText } from "../dom";

export function showConnection(badge: HTMLElement, { isReconnecting, statistics }: Session): void {
  // It is not known more exactly, and would only flicker.
  const milliseconds = 10 * Math.round(100 * statistics.roundTrip);
  badge.hidden = false;
  badge.classList.toggle("lost", isReconnecting);
  setText(badge, isReconnecting ? "Reconnecting…" : `ping ${milliseconds} ms`);
}
