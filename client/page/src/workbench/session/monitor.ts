// Polls the server, and takes turns with commands, so that no read straddles a seek or an order.
import { isRefusedToken } from "../api/admin";

const refreshMilliseconds = 100;
const retryMilliseconds = 1000;

export class Monitor {
  private lastInLine: Promise<unknown> = Promise.resolve();
  private isRefreshWaiting = false;

  constructor(
    private readonly read: () => Promise<void>,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  /** It ends only if the server refuses the token. */
  async run(): Promise<void> {
    for (;;) {
      const error = await this.inTurn(() => this.tryRead());
      if (isRefusedToken(error)) return;
      const wait = error === undefined ? refreshMilliseconds : retryMilliseconds;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }

  /** Reads without waiting for the next poll. */
  refresh(): void {
    if (this.isRefreshWaiting) return;
    this.isRefreshWaiting = true;
    void this.inTurn(() => {
      this.isRefreshWaiting = false;
      return this.tryRead();
    });
  }

  /** Resolves once the command's result has been read. */
  command<Result>(act: () => Promise<Result>): Promise<Result> {
    return this.inTurn(async () => {
      const result = await act();
      await this.tryRead();
      return result;
    });
  }

  /** Gives the error, if there was one. */
  private tryRead(): Promise<unknown> {
    return this.read().catch((error: unknown) => {
      this.onFailure(error);
      return error;
    });
  }

  private inTurn<Result>(act: () => Promise<Result>): Promise<Result> {
    const result = this.lastInLine.then(act);
    this.lastInLine = result.catch(() => undefined);
    return result;
  }
}
