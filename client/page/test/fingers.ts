// Several fingers at once on a page, which Playwright's own touchscreen cannot do.
import type { CDPSession, Locator, Page } from "playwright-core";

interface Point {
  readonly x: number;
  readonly y: number;
}

export async function middleOf(part: Locator): Promise<Point> {
  const box = await part.boundingBox();
  if (!box) throw new Error("the element is not shown");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export class Fingers {
  private readonly down = new Map<number, Point>();

  private constructor(private readonly session: CDPSession) {}

  static async on(page: Page): Promise<Fingers> {
    return new Fingers(await page.context().newCDPSession(page));
  }

  /** Puts a finger down, and slides it by so many pixels. */
  async press(id: number, { x, y }: Point, right = 0, down = 0): Promise<void> {
    await this.place("touchStart", id, { x, y });
    if (right !== 0 || down !== 0) await this.place("touchMove", id, { x: x + right, y: y + down });
  }

  async lift(...ids: number[]): Promise<void> {
    const touchPoints = this.touchPoints().filter(({ id }) => ids.includes(id));
    for (const id of ids) this.down.delete(id);
    await this.session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints });
  }

  private async place(type: "touchStart" | "touchMove", id: number, point: Point): Promise<void> {
    this.down.set(id, point);
    await this.session.send("Input.dispatchTouchEvent", { type, touchPoints: this.touchPoints() });
  }

  private touchPoints() {
    return [...this.down].map(([id, point]) => ({ id, ...point }));
  }
}
