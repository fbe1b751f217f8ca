// One unbroken timeline of one version of the game, and all that a session keeps of it.
import { Approximation } from "./approximation/approximation.js";
import type { Definitions } from "./definitions.js";
import { InputPacer } from "./input_pacer.js";
import { NoticeQueue } from "./notices.js";
import { Replica } from "./replica.js";
import { ServerClock } from "./server_clock.js";
import type * as wire from "./wire.js";

export class Epoch {
  readonly id: number;
  readonly firstTick: number;
  readonly replica: Replica;
  readonly clock: ServerClock;
  readonly input: InputPacer;
  readonly notices = new NoticeQueue();
  /** Absent in a replay. */
  readonly approximation: Approximation | undefined;

  /** Takes its first frame. Throws FrameError. */
  constructor(
    readonly game: Definitions,
    options: { readonly interpolationDelay?: number; readonly inputOnEveryTick?: boolean },
    first: wire.Frame,
    now: number,
  ) {
    this.id = first.epoch();
    this.firstTick = first.tick();
    this.replica = new Replica(game);
    this.clock = new ServerClock(game, options.interpolationDelay);
    this.input = new InputPacer(game, options.inputOnEveryTick ?? false);
    this.approximation = game.isReplay ? undefined : new Approximation(game, this.replica);
    this.take(first, now);
  }

  /** Throws FrameError. */
  take(frame: wire.Frame, now: number): void {
    this.clock.observe(frame.tick(), frame.paused(), frame.speed(), now);
    this.notices.add(this.replica.apply(frame));
    const receipt = frame.receipt();
    if (receipt) this.approximation?.acknowledge(receipt.sequence());
  }
}
