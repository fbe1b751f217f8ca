// A client for the server's admin routes, which docs/admin.md lists.

/** The server responded with an error. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    /** In a cluster, the address of the node that has the room, if this node does not. */
    readonly node?: string,
  ) {
    super(message);
  }
}

export const isRefusedToken = (error: unknown) =>
  error instanceof ApiError && [401, 403].includes(error.status);

/** A request or its response was lost. */
export class NetworkError extends Error {}

function unanswered(cause: unknown): never {
  throw new NetworkError("The server is not answering.", { cause });
}

/** What to tell the user about a failed request. */
export function explain(error: unknown): string {
  if (error instanceof ApiError || error instanceof NetworkError) return error.message;
  console.error(error);
  return "The workbench has a bug. The browser's console has the details.";
}

export const roomPath = (room: string) => `/rooms/${encodeURIComponent(room)}`;

/** Requests take turns, so one that is lost must end. A check may bake a large level first. */
const timeoutMilliseconds = 60_000;

/** Paths are under `/admin`, and begin with a slash. */
export class Admin {
  constructor(private readonly token: string) {}

  get<Answer>(path: string): Promise<Answer> {
    return this.request(path, {});
  }

  /** A string is JSON already. */
  post<Answer>(path: string, body: object | string = {}): Promise<Answer> {
    const json = typeof body === "string" ? body : JSON.stringify(body);
    return this.request(path, { method: "POST", body: json });
  }

  private async request<Answer>(path: string, options: RequestInit): Promise<Answer> {
    const headers = { Authorization: `Bearer ${encodeURIComponent(this.token)}` };
    const signal = AbortSignal.timeout(timeoutMilliseconds);
    const response = await fetch(`admin${path}`, { ...options, headers, signal }).catch(unanswered);
    if (response.ok) return JSON.parse(await response.text().catch(unanswered)) as Answer;
    const { error, node } = (await response.json().catch(() => ({}))) as Record<string, string>;
    throw new ApiError(response.status, error ?? response.statusText, node);
  }
}
