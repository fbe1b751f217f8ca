// Sends replay commands with one request in flight. Queued commands are merged where possible.
import type { Entity } from "@statecast/client";
import type { Admin } from "./api";

export type ReplayCommand =
  | { readonly to: "seek" | "step" | "speed"; value: number }
  | { readonly to: "follow"; value: Entity }
  | { readonly to: "pause" | "resume" };

export class ReplayCommandQueue {
  /** The first command is in flight. */
  private readonly queue: ReplayCommand[] = [];

  /** `attempt` reports a failure, and never rejects. */
  constructor(
    private readonly admin: Pick<Admin, "pace" | "seek" | "step" | "speed" | "follow">,
    private readonly attempt: (act: () => Promise<void>) => Promise<unknown>,
  ) {}

  /** The target tick of the last queued seek, until the server answers it. */
  get destination(): number | undefined {
    return this.queue.flatMap((command) => (command.to === "seek" ? [command.value] : [])).at(-1);
  }

  /** Whether the replay will be paused after the queued commands, if any of them decides that. */
  get willPause(): boolean | undefined {
    const last = this.queue.filter(({ to }) => ["pause", "resume", "step"].includes(to)).at(-1);
    return last && last.to !== "resume";
  }

  push(command: ReplayCommand): void {
    const waiting = this.queue.slice(1).at(-1);
    if (waiting?.to === command.to && "value" in waiting && "value" in command) {
      waiting.value = command.value + (command.to === "step" ? waiting.value : 0);
    } else if (this.queue.push(command) === 1) void this.drain();
  }

  private async drain(): Promise<void> {
    for (let next; (next = this.queue[0]); this.queue.shift()) {
      const command = next;
      await this.attempt(() => this.send(command));
    }
  }

  private async send(command: ReplayCommand): Promise<void> {
    if (!("value" in command)) await this.admin.pace(command.to);
    else if (command.to !== "step") await this.admin[command.to](command.value);
    else if (command.value !== 0) {
      const { tick, steps_left, replay } = await this.admin.step(command.value);
      // Steps forward would run at the replay's speed, so seek instead. Steps back take no time.
      if (replay && steps_left > 1) await this.admin.seek(Math.min(tick + steps_left, replay.last));
    }
  }
}
