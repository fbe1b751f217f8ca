// Lets a tab play as a guest of its own. Otherwise a browser's tabs are all one guest, whom the
// client library keeps, and in a game that saves each takes the player from the last.

/** One origin may serve several games, each under its own path. */
const item = `statecast tab guest ${location.pathname}`;

/** Absent unless this tab has chosen to be another guest. It is "" until the server gives one. */
export function tabGuest(): string | undefined {
  try {
    return sessionStorage.getItem(item) ?? undefined;
  } catch {
    return undefined;
  }
}

export function keepTabGuest(secret: string): void {
  if (tabGuest() !== undefined) sessionStorage.setItem(item, secret);
}

export function playAsAnotherGuest(): void {
  sessionStorage.setItem(item, "");
  location.reload();
}
