import { expect, test } from "vitest";
import { openPage } from "./browser";
import { folderOf, startReplay } from "./server";
import { click, glimpse, textsOf } from "./watching";

/** The runner waits for two seconds, and then heads along X for four. */
const race = {
  "game.yaml": `
game: race
inputs: { move: stick }
messages: { cheer: {} }
kinds: { fan: fan.yaml, runner: runner.yaml }
players: { kind: fan, at: [0, 0, 0] }
spawn: [{ kind: runner, at: [0, 0, 5] }]`,
  "fan.yaml": `
behaviour: fan
states: { Idle: }`,
  "runner.yaml": `
behaviour: runner
variables: { laps: int }
states:
  Ready: { transitions: [{ to: Running, after: 2s }] }
  Running:
    do: { move: { direction: [1, 0, 0], speed: 1 } }
    transitions: [{ to: Done, after: 4s }]
  Done: { enter: { set: { laps: 1 } } }`,
};

test("the bar seeks, steps and paces a replay, and the inspector shows each tick", async () => {
  const server = await startReplay(folderOf(race), 300, "--at", "1s");
  const page = await openPage(server.link, { width: 720, height: 400 });
  const scrubber = page.getByRole("slider");
  const expectTick = async (tick: number, state: string) => {
    await textsOf(page, "#inspector .tick").toBe(`paused on tick ${tick}`);
    await textsOf(page, "#transport .at").toBe(`tick ${tick}`);
    await textsOf(page, ".chart .inner.active .name").toBe(state);
    await textsOf(page, ".label[data-kind=runner] .state").toBe(state);
  };
  await click(page, /^runner/);
  await expectTick(30, "Ready");
  const runner = Number(await page.locator(".label.picked").getAttribute("data-entity"));
  const live = "#controls:visible, #show-lobby:visible, #messages *, .chart [role]";
  expect(await page.locator(live).count()).toBe(0);
  expect(await page.getByLabel("laps").isDisabled()).toBe(true);

  await scrubber.fill("240");
  await expectTick(240, "Done");
  await textsOf(page, "#transport .clock > *").toBe("0:08 / 0:10|tick 240");
  expect(await page.getByLabel("laps").inputValue()).toBe("1");
  await scrubber.fill("120");
  await expectTick(120, "Running");
  expect(await page.getByLabel("laps").inputValue()).toBe("0");
  expect((await glimpse(page, runner)).x).toBeCloseTo(2, 0);

  await click(page, "Step back");
  await expectTick(119, "Running");
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.press("Shift+ArrowLeft");
  await expectTick(59, "Ready");
  await click(page, "Step forward");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Shift+ArrowRight");
  await expectTick(91, "Running");

  await click(page, `Follow runner ${runner}`);
  await textsOf(page, "#transport .subject").toBe(`Following runner ${runner}`);
  await click(page, "16×");
  await textsOf(page, ".speeds [aria-pressed=true]").toBe("16×");
  expect((await server.admin("")).replay).toMatchObject({ speed: 16, following: runner });
  await page.keyboard.press("Space");
  await expectTick(300, "Done");

  // From the end it plays again from the start. A drag holds it still, and then lets it go on.
  await click(page, "0.1×");
  await click(page, "Play");
  await textsOf(page, "#inspector .tick").toMatch(/^tick \d\d?$/);
  const { x = 0, y = 0, width = 0 } = (await scrubber.boundingBox()) ?? {};
  await page.mouse.move(x + width / 4, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + 10, { steps: 2 });
  await expectTick(await scrubber.inputValue().then(Number), "Running");
  await page.mouse.up();
  await textsOf(page, "#inspector .tick").toMatch(/^tick 1[4-9]\d$/);
});
