// Works a replay from afar, with one request in flight. Those that wait are merged where they can be.
import type { Entity } from "@statecast/client";
import type { Admin } from "./api";

export type Wish =
  | { readonly to: "seek" | "step" | "speed"; value: number }
  | { readonly to: "follow"; value: Entity }
  | { readonly to: "pause" | "resume" };

export class Remote {
  /** The first is in flight. */
  private readonly wishes: Wish[] = [];

  /** `attempt` reports a failure, and never rejects. */
  constructor(
    private readonly admin: Pick<Admin, "pace" | "seek" | "step" | "speed" | "follow">,
    private readonly attempt: (act: () => Promise<void>) => Promise<unknown>,
  ) {}

  /** The tick that the last seek to be asked for is heading for, until it is answered. */
  get destination(): number | undefined {
    return this.wishes.flatMap((wish) => (wish.to === "seek" ? [wish.value] : [])).at(-1);
  }

  /** Whether the replay will be paused once all wishes are granted, if any has a say in that. */
  get willPause(): boolean | undefined {
    const last = this.wishes.filter(({ to }) => ["pause", "resume", "step"].includes(to)).at(-1);
    return last && last.to !== "resume";
  }

  ask(wish: Wish): void {
    const waiting = this.wishes.slice(1).at(-1);
    if (waiting?.to === wish.to && "value" in waiting && "value" in wish) {
      waiting.value = wish.value + (wish.to === "step" ? waiting.value : 0);
    } else if (this.wishes.push(wish) === 1) void this.grant();
  }

  private async grant(): Promise<void> {
    for (let next; (next = this.wishes[0]); this.wishes.shift()) {
      const wish = next;
      await this.attempt(() => this.send(wish));
    }
  }

  private async send(wish: Wish): Promise<void> {
    if (!("value" in wish)) await this.admin.pace(wish.to);
    else if (wish.to !== "step") await this.admin[wish.to](wish.value);
    else if (wish.value !== 0) {
      const { tick, steps_left, replay } = await this.admin.step(wish.value);
      // Steps forward would run at the replay's speed, while those back take no time.
      if (replay && steps_left > 1) await this.admin.seek(Math.min(tick + steps_left, replay.last));
    }
  }
}
