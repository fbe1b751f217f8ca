// The URLs of a server.

export interface Address {
  readonly join: URL;
  readonly socket: URL;
}

/** Absent unless `url` is an http, https, ws or wss one. */
export function addressOf(url: string): Address | undefined {
  const [, secure, rest] = /^(?:http|ws)(s?)(:\/\/[^#]+)/i.exec(url) ?? [];
  if (secure === undefined || rest === undefined) return undefined;
  try {
    return { join: new URL("join", `http${secure}${rest}`), socket: new URL(`ws${secure}${rest}`) };
  } catch {
    return undefined;
  }
}

/**
 * Of a node that the server at `from` has named. Absent if it is no URL, or if going there would put
 * in the clear a token or a resume key that has so far been encrypted.
 */
export function referral(from: Address, url: unknown): Address | undefined {
  const to = typeof url === "string" ? addressOf(url) : undefined;
  return from.join.protocol === "https:" && to?.join.protocol !== "https:" ? undefined : to;
}

export const notAServer = (url: string) => `${JSON.stringify(url)} is not the URL of a server`;
