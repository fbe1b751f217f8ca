// What has arrived and is waiting for the timeline to reach it.
import type { Callbacks } from "./callbacks.js";
import { check } from "./checked_buffer.js";

type Name = Exclude<keyof Callbacks, "onRefusal" | "onClose">;
type Argument<N extends Name> = Parameters<Required<Callbacks>[N]>[0];

/** A call to make. */
export type Notice = { [N in Name]: { readonly callback: N; readonly change: Argument<N> } }[Name];

export const mostNotices = 1 << 22;

/** Gives notices back by tick and, within a tick, in the order in which they were added. */
export class NoticeQueue {
  private waiting: Notice[] = [];

  add(notices: readonly Notice[]): void {
    if (notices.length === 0) return;
    const count = this.waiting.length + notices.length;
    check(count <= mostNotices, "too many changes are waiting for the timeline");
    this.waiting = this.waiting.concat(notices).sort((a, b) => a.change.tick - b.change.tick);
  }

  /** Those that are due by `time`. Any that the caller does not get to stay in the queue. */
  *take(time: number): Generator<Notice> {
    let taken = 0;
    try {
      for (const notice of this.waiting) {
        if (notice.change.tick > time) return;
        taken++;
        yield notice;
      }
    } finally {
      this.waiting.splice(0, taken);
    }
  }
}
