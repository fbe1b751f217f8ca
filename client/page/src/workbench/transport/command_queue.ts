// Sends the transport's commands one at a time. Those that wait are merged where possible.
import { Store } from "../session/store";

export type Command =
  { readonly to: "seek" | "step" | "speed"; value: number } | { readonly to: "pause" | "resume" };

export interface Pending {
  /** The tick of the last seek, until its result shows. */
  readonly destination: number | undefined;
  /** Whether the room will be paused after the commands, if any of them decides that. */
  readonly willPause: boolean | undefined;
}

export class CommandQueue extends Store<Pending> {
  /** The first command is in flight. */
  private readonly queue: Command[] = [];

  /** `send` reports a failure, and never rejects. */
  constructor(private readonly send: (command: Command) => Promise<unknown>) {
    super({ destination: undefined, willPause: undefined });
  }

  push(command: Command): void {
    const waiting = this.queue.slice(1).at(-1);
    if (waiting?.to === command.to && "value" in waiting && "value" in command) {
      waiting.value = command.value + (command.to === "step" ? waiting.value : 0);
    } else if (this.queue.push(command) === 1) void this.drain();
    this.publish();
  }

  /** The command in flight goes on. */
  dropWaiting(): void {
    this.queue.splice(1);
    this.publish();
  }

  private async drain(): Promise<void> {
    for (let next; (next = this.queue[0]);) {
      await this.send(next);
      this.queue.shift();
      this.publish();
    }
  }

  private publish(): void {
    const seeks = this.queue.flatMap((command) => (command.to === "seek" ? [command.value] : []));
    const last = this.queue.filter(({ to }) => to !== "speed").at(-1);
    this.update({ destination: seeks.at(-1), willPause: last && last.to !== "resume" });
  }
}
