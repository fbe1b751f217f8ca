// Keeps a server's guest secret in a browser's `localStorage`.

/** Where there is no storage, as in Node, each client is a new guest. */
export class StoredGuest {
  readonly #url: string;
  /** What the storage held when it was last read or written. */
  secret: string;

  constructor(url: string) {
    this.#url = url;
    this.secret = this.#withStorage((storage, item) => storage.getItem(item)) ?? "";
  }

  /** If another tab has stored a new guest in the meantime, that one stays. */
  keep(secret: string): void {
    if (secret === this.secret) return;
    this.#withStorage((storage, item) => {
      if ((storage.getItem(item) ?? "") === this.secret) storage.setItem(item, secret);
    });
    this.secret = secret;
  }

  #withStorage<T>(use: (storage: Storage, item: string) => T): T | undefined {
    try {
      // A server is known by where it takes `POST /join`, since one origin may serve several.
      const { origin, pathname } = new URL(".", this.#url.replace(/^ws/i, "http"));
      return use(window.localStorage, `statecast guest ${origin}${pathname}`);
    } catch {
      return undefined;
    }
  }
}
