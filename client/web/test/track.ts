// A session and a toy server that walks the vault's player, with a slow link, on virtual time.
import { type SessionOptions, Session, type Vector } from "../src";
import type * as wire from "../src/wire";
import { drain, frameOf, keeper, type Records, type Terms } from "./vault";

/** The game draws twice for each tick. */
export const drawsPerSecond = 60;

/** One way. What is sent arrives in order. */
class Pipe<T> {
  private readonly queue: [arrival: number, item: T][] = [];

  put(item: T, arrival: number): void {
    this.queue.push([arrival, item]);
  }

  take(now: number): [arrival: number, item: T][] {
    const waiting = this.queue.findIndex(([arrival]) => arrival > now);
    return this.queue.splice(0, waiting < 0 ? Infinity : waiting);
  }
}

export class Track {
  readonly session: Session;
  /** Seconds that the next message takes, either way. */
  delay = () => 0.075;
  /** The server's own. */
  position: Vector = { x: 0, y: 0, z: 0 };
  speed = 5;
  /** Where a step ends that heads for a place. */
  constrain = (place: Vector) => place;

  private readonly up = new Pipe<wire.Input>();
  private readonly down = new Pipe<Uint8Array>();
  private draws = 20;
  private stick = { x: 0, z: 0 };
  private destination: Vector | undefined;

  constructor(options: SessionOptions = {}, manifest: Terms = {}) {
    this.session = new Session({}, options);
    drain(this.session);
    this.down.put(frameOf(10, { manifest }), this.draws / drawsPerSecond + this.delay());
    this.run(1);
  }

  get shown(): Vector {
    return this.session.samplePlayer()?.position ?? { x: NaN, y: NaN, z: NaN };
  }

  teleport(destination: Vector): void {
    this.destination = destination;
  }

  /** Gives where the player is drawn on each frame, with the stick held so. */
  run(seconds: number, x = 0, z = 0): Vector[] {
    this.session.setStick("move", x, z);
    return Array.from({ length: Math.round(seconds * drawsPerSecond) }, () => {
      const now = ++this.draws / drawsPerSecond;
      if (this.draws % 2 === 0) this.tick(this.draws / 2, now);
      let arrived = 0;
      for (const [arrival, frame] of this.down.take(now)) {
        arrived = Math.max(arrived, arrival, now - 1 / drawsPerSecond);
        this.session.receive(frame, arrived);
      }
      this.session.update(now);
      for (const message of drain(this.session, now)) {
        const input = message.input();
        if (input) this.up.put(input, now + this.delay());
      }
      return this.shown;
    });
  }

  /** Where the timeline alone has the player. */
  get trailing(): Vector | undefined {
    return this.session.sample(keeper)?.position;
  }

  private tick(tick: number, now: number): void {
    const input = this.up.take(now).at(-1)?.[1];
    if (input) this.stick = { x: (input.axes(0) ?? 0) / 10_000, z: (input.axes(1) ?? 0) / 10_000 };
    const from = this.position;
    const step = this.speed / 30;
    const to = this.constrain({
      x: from.x + step * this.stick.x,
      y: from.y,
      z: from.z + step * this.stick.z,
    });
    const velocity = { x: 30 * (to.x - from.x), y: 30 * (to.y - from.y), z: 30 * (to.z - from.z) };
    this.position = this.destination ?? to;
    const records: Records = {
      motion: { tick, position: this.position, velocity, teleported: !!this.destination },
      ...(input && { receipt: [input.sequence(), input.tick(), input.tick() - tick] }),
    };
    this.destination = undefined;
    this.down.put(frameOf(tick, records), now + this.delay());
  }
}
