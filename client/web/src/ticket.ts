// Asks a server for the ticket that lets one connection in.
import type { Closure, Reason } from "./callbacks.js";

const refusals: readonly Reason[] = ["unauthorized", "expired", "full", "too_fast", "malformed"];

export interface Addresses {
  readonly join: URL;
  readonly socket: URL;
}

/** Absent unless `url` is an http, https, ws or wss one. */
export function addressesOf(url: string): Addresses | undefined {
  const [, secure, rest] = /^(?:http|ws)(s?)(:\/\/[^#]+)/i.exec(url) ?? [];
  if (secure === undefined || rest === undefined) return undefined;
  try {
    return { join: new URL("join", `http${secure}${rest}`), socket: new URL(`ws${secure}${rest}`) };
  } catch {
    return undefined;
  }
}

/** Gives the ticket, or why there is none. It never rejects. */
export async function fetchTicket(
  join: URL,
  claim: { readonly token: string | undefined } | { readonly resume_key: string },
  signal: AbortSignal,
): Promise<string | Closure> {
  try {
    // As plain text, it spares a browser the round trip of asking first. A redirect would take the
    // secret somewhere that the caller did not name.
    const body = JSON.stringify({ ...claim, transport: "ws" });
    const reply = await fetch(join, { method: "POST", body, signal, redirect: "error" });
    const answer: unknown = await reply.json().catch(() => undefined);
    const { ticket, error, reason } = Object(answer) as Record<string, unknown>;
    if (reply.ok && typeof ticket === "string") return ticket;
    const refusal = refusals.find((each) => each === reason);
    return refusal
      ? { reason: refusal, message: `the server gave no ticket (${refusal}): ${String(error)}` }
      : { reason: "unreachable", message: `${join.href} gave no ticket (HTTP ${reply.status})` };
  } catch {
    return { reason: "unreachable", message: `cannot reach ${join.origin}` };
  }
}
