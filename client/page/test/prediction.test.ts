// The player answers its controls at once on a slow network.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { at } from "../../web/test/at";
import { openPage } from "./browser";
import { type Film, type Frame, startFilming } from "./film";
import { type Network, startProxy } from "./proxy";
import { folderOf, root, startServer } from "./server";

const twoTicks = 2000 / 30;
/** For a longer measurement, set ROUNDS. To measure with software rendering, set DRAW. */
const rounds = Number(process.env.ROUNDS ?? 4);
/** A busy machine may stall the page, the proxy or the server, and then the delay is not steady. */
const steadily = { retry: 3 };

/** Each control moves one part of the picture, and nothing else moves that part. */
const range = {
  "game.yaml": `
game: range
inputs: { move: stick, aim: angle, jump: button, attack: button }
kinds: { player: player.yaml }
players: { kind: player, at: [0, 0, 0], predict: true }`,
  "player.yaml": `
behaviour: player
animator:
  parameters: { Attack: trigger }
  clips: { Attack: { length: 0.4s } }
  layers:
    Base:
      states:
        Rest: { empty: true, transitions: { to: Attack, when: Attack, fade: 0.1s } }
        Attack: { transitions: { to: Rest, exit_time: 1 } }
transitions:
  - { when: input.jump.pressed and grounded, run: { jump: 0.4 } }
  - { when: input.attack.pressed, run: { trigger: Attack } }
parallel: true
states:
  Legs: { do: { move: { direction: input.move, speed: 5 } } }
  Arms: { do: { face: position + direction(input.aim) } }`,
};

/** By the code of an input: whether a frame shows its effect, against the frame before the input. */
const effects: Record<string, (frame: Frame, before: Frame) => boolean> = {
  KeyW: (frame, before) => frame.z > before.z + 0.01,
  KeyS: (frame, before) => frame.z < before.z - 0.01,
  Space: (frame, before) => frame.y > before.y + 0.01,
  KeyF: (frame, before) => Math.abs(frame.arm - before.arm) > 0.01,
  pointer: (frame, before) => Math.abs(frame.yaw - before.yaw) > 0.01,
};

const statusOf = (page: Page) => page.locator("#connection").getAttribute("title");

async function joinThrough(network: Network, game: string) {
  const proxy = await startProxy((await startServer(game)).url, network);
  const page = await openPage(proxy.url, { width: 200, height: 200 });
  // Software rendering gives fewer frames, and uneven ones. Without the draw calls, the page keeps
  // the pace that it has with a GPU.
  if (!process.env.DRAW)
    await page.evaluate(() => {
      const skip = () => undefined;
      Object.assign(WebGL2RenderingContext.prototype, {
        clear: skip,
        drawArrays: skip,
        drawElements: skip,
        drawElementsInstanced: skip,
      });
    });
  // The cards would cover so small a view, and take the mouse.
  await page.locator("#hud").evaluate((hud: HTMLElement) => (hud.hidden = true));
  await expect.poll(() => statusOf(page)).toMatch(/^Corrections/);
  const film = await startFilming(page);
  /** Waits for 8 frames alike since the last input, which also span that many milliseconds. */
  const untilStill = (milliseconds = 0) =>
    expect
      .poll(async () => {
        const { frames, inputs } = await film(240);
        const poseOf = ({ x, y, z, yaw, arm }: Frame) => [x, y, z, yaw, arm].join();
        const last = frames.at(-1);
        if (!last) return false;
        const moved = frames.filter((frame) => poseOf(frame) !== poseOf(last)).at(-1);
        const since = Math.max(moved?.time ?? 0, inputs.at(-1)?.time ?? 0);
        const still = frames.filter(({ time }) => time > since);
        return still.length >= 8 && last.time - at(still, 0).time >= milliseconds;
      })
      .toBe(true);
  return { page, film, untilStill };
}

/** Uses each control in each round, starting from rest. */
async function exercise(network: Network) {
  const { page, film, untilStill } = await joinThrough(network, folderOf(range));
  for (let round = 0; round < rounds; ++round) {
    const [key, x] = round % 2 === 0 ? ["w", 20] : ["s", 180];
    // A lost packet brings a late correction, which would hide the next input's effect.
    await untilStill(network.loss ? 1000 : 0);
    await page.mouse.move(x, 100);
    await page.keyboard.down(key);
    await page.keyboard.press("Space");
    await page.keyboard.press("f");
    await sleep(300);
    await page.keyboard.up(key);
  }
  await untilStill();
  // The server's answer to the last input is still on its way.
  await sleep(2 * network.roundTrip);
  const filmed = await film();
  console.log(summaryOf(filmed), await statusOf(page));
  return { page, film: filmed };
}

/** An input is late if a frame that began two ticks or more after it came before its effect. */
function responsesIn({ frames, inputs }: Film) {
  return inputs.map(({ code, time }) => {
    const next = frames.findIndex((frame) => frame.time > time);
    const shown = frames.findIndex(
      (frame, i) => i >= next && effects[code]?.(frame, at(frames, next - 1)),
    );
    const due = frames.findIndex((frame) => frame.time >= time + twoTicks);
    return {
      code,
      delay: (frames[shown]?.time ?? Infinity) - time,
      isLate: shown < 0 || shown > due,
    };
  });
}

function summaryOf(film: Film): string {
  const { frames } = film;
  const rate =
    (1000 * (frames.length - 1)) / (at(frames, frames.length - 1).time - at(frames, 0).time);
  const responses = responsesIn(film).sort((a, b) => a.delay - b.delay);
  const delayAt = (part: number) =>
    at(responses, Math.floor(part * (responses.length - 1))).delay.toFixed(0);
  const late = responses.filter(({ isLate }) => isLate).length;
  return `${rate.toFixed(0)} frames a second. ${late} of ${responses.length} inputs were late. The median delay was ${delayAt(0.5)} ms, and the longest ${delayAt(1)} ms.`;
}

test("moving, jumping, attacking and aiming show within two ticks, with jitter and 5% loss", async () => {
  const { film } = await exercise({ roundTrip: 150, jitter: 20, loss: 0.05 });
  const responses = responsesIn(film);
  expect(responses).toHaveLength(4 * rounds);
  expect(responses.filter(({ isLate }) => isLate)).toEqual([]);
});

test("at a steady 150 ms, a player that nothing touches is never corrected", steadily, async () => {
  const { page } = await exercise({ roundTrip: 150 });
  expect(await statusOf(page)).toBe("Corrections to the prediction: 0");
});

test("at 150 ms, the platformer's jump shows within two ticks", async () => {
  const platformer = join(root, "examples/platformer");
  const { page, film, untilStill } = await joinThrough({ roundTrip: 150 }, platformer);
  for (let round = 0; round < rounds; ++round) {
    await untilStill();
    await page.keyboard.press("Space");
    await sleep(300);
  }
  await untilStill();
  const filmed = await film();
  console.log(summaryOf(filmed), await statusOf(page));
  expect(responsesIn(filmed).map(({ isLate }) => isLate)).toEqual(Array(rounds).fill(false));
});

test(
  "attacking while walking in the starter game does not pull the player back",
  steadily,
  async () => {
    const { page, film } = await joinThrough({ roundTrip: 150 }, join(root, "examples/starter"));
    await page.keyboard.down("a");
    await sleep(500);
    await page.keyboard.press("f");
    await sleep(1000);
    const { frames } = await film();
    const steps = frames.slice(1).map(({ x }, i) => x - at(frames, i).x);
    const walking = steps.slice(steps.findIndex((step) => step > 0));
    expect(walking, "it stops to attack").toContain(0);
    expect(Math.min(...walking)).toBe(0);
    expect(walking.at(-1), "it walks on").toBeGreaterThan(0);
  },
);
