// Asks for the ticket that lets one connection in, at whichever node has the room.
import { type Address, referral } from "./address.js";
import type { Closure, Reason } from "./callbacks.js";
import { fieldsOf } from "./json.js";
import { limits } from "./limits.js";

const refusals: readonly Reason[] = [
  "unauthorized",
  "expired",
  "full",
  "too_fast",
  "malformed",
  "bad_parameters",
];

/** The body of the request, in the wire's spelling. */
export type Claim = { readonly room: string | undefined } & (
  | { readonly token: string | undefined; readonly room_parameters: object | undefined }
  | { readonly resume_key: string }
);

export interface Grant {
  readonly ticket: string;
  readonly room: string | undefined;
  /** The one that gave the ticket, and the only one that takes it. */
  readonly node: Address;
  /** Those of its cluster. */
  readonly nodes: readonly Address[];
}

const unreachable = (message: string): Closure => ({ reason: "unreachable", message });

function refusalOf({ error, reason }: Record<string, unknown>): Closure | undefined {
  const message = `the server gave no ticket (${String(reason)}): ${String(error)}`;
  if (reason === "unavailable") return unreachable(message);
  const known = refusals.find((each) => each === reason);
  return known && { reason: known, message };
}

/** Gives the ticket, or why there is none. It never rejects. */
export async function fetchTicket(
  node: Address,
  claim: Claim,
  signal: AbortSignal,
  redirects = 0,
): Promise<Grant | Closure> {
  // As plain text, it spares a browser the round trip of asking first. HTTP's own redirects would
  // take the secret on without the checks below.
  const body = JSON.stringify({
    ...claim,
    transport: "ws",
    redirected: redirects > 0 || undefined,
  });
  const request = { method: "POST", body, signal, redirect: "error" } as const;
  const reply = await fetch(node.join, request).catch(() => undefined);
  if (!reply) return unreachable(`cannot reach ${node.join.origin}`);
  const answer = fieldsOf(await reply.json().catch(() => undefined));
  const room = typeof answer.room === "string" ? answer.room : claim.room;

  if (reply.ok && typeof answer.ticket === "string") {
    const urls: unknown[] = Array.isArray(answer.nodes) ? answer.nodes : [];
    const nodes = urls.slice(0, limits.namedNodes).flatMap((url) => referral(node, url) ?? []);
    return { ticket: answer.ticket, room, node, nodes };
  }
  if (reply.ok && typeof answer.redirect === "string") {
    const next = referral(node, answer.redirect);
    if (!next) return unreachable(`will not follow a redirect to ${answer.redirect}`);
    if (redirects === limits.redirects) return unreachable("there were too many redirects");
    return fetchTicket(next, { ...claim, room }, signal, redirects + 1);
  }
  return (
    refusalOf(answer) ?? unreachable(`${node.join.href} gave no ticket (HTTP ${reply.status})`)
  );
}
