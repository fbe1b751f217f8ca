// How long the network takes, judged from how late the server says that inputs are.
import type * as wire from "./wire.js";

const mostReadings = 16;

export class RoundTrip {
  /** Zero until it is known. */
  ticks = 0;

  private readonly readings: number[] = [];
  private lastNamed = 0;

  /**
   * Each input names the tick that the server seemed to be on. Without any delay it would miss that
   * by one, so the rest is the way down and the way up.
   */
  observe(receipt: wire.Receipt): void {
    if (receipt.tick() === 0 || receipt.tick() === this.lastNamed) return;
    this.lastNamed = receipt.tick();
    if (this.readings.push(-receipt.lead() - 1) > mostReadings) this.readings.shift();
    // Readings are whole ticks, so it takes a mean; that of the middle half ignores a stall.
    const quarter = Math.floor(this.readings.length / 4);
    const middle = [...this.readings]
      .sort((a, b) => a - b)
      .slice(quarter, this.readings.length - quarter);
    this.ticks = Math.max(middle.reduce((sum, each) => sum + each) / middle.length, 0);
  }
}
