// The tokens that a link may have in its fragment, as in `#join=…` and `#token=…`.

export interface Tokens {
  /** A player's token, which is good for one join. */
  readonly join: string | undefined;
  readonly admin: string | undefined;
}

/** What the tab's history keeps beside the address. It outlasts a reload, and no link has it. */
export interface HistoryState {
  readonly admin: string | undefined;
  /** Whether the admin has taken a seat. */
  readonly isPlaying?: boolean;
}

/** Removes the tokens from the address bar, where they could be copied, bookmarked or seen. */
export function takeTokens(): Tokens {
  const url = new URL(location.href);
  const fragment = new URLSearchParams(url.hash.slice(1));
  const take = (name: string) => {
    const token = fragment.get(name) ?? undefined;
    fragment.delete(name);
    if (token !== undefined) url.hash = String(fragment);
    return token;
  };
  const join = take("join");
  const admin = take("token");
  const kept = admin === undefined ? (history.state as HistoryState | null) : null;
  const state: HistoryState = kept ?? { admin };
  history.replaceState(state, "", url);
  return { join, admin: state.admin };
}
