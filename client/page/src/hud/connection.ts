// The badge that shows the round-trip time and how prediction fares, or that the client is
// reconnecting or travelling.
import type { Session } from "@statecast/client";
import { setText } from "../dom";

export function showConnection(badge: HTMLElement, session: Session): void {
  const { game, isReconnecting, isTravelling, statistics } = session;
  // The estimate is no more exact than this, and more digits would only flicker.
  const milliseconds = 10 * Math.round(100 * statistics.roundTrip);
  // A replay takes no input, and so has no round trip.
  badge.hidden = game?.isReplay === true && !isReconnecting;
  badge.classList.toggle("lost", isReconnecting);
  const doing = isTravelling ? "Travelling…" : isReconnecting ? "Reconnecting…" : undefined;
  setText(badge, doing ?? `ping ${milliseconds} ms`);
  const { isPredicting, corrections } = statistics;
  const title = isPredicting ? `Corrections to the prediction: ${corrections}` : "Not predicting";
  if (badge.title !== title) badge.title = title;
}
