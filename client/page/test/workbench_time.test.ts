// Stopping a room and going back in it: breakpoints, replays and rewinding.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import type { EntityDetails } from "../src/workbench/api/entities";
import { folderOf, startReplay, startServer } from "./server";
import { click, entityOf, glimpse, ownLabel, textsOf } from "./watching";
import {
  choose,
  expectLeaves,
  expectMode,
  expectTick,
  openTab,
  openWorkbench,
  play,
  scrubberOf,
} from "./workbench";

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

test("the transport seeks, steps and paces a replay, and the account shows each tick", async () => {
  const server = await startReplay(folderOf(race), 300, "--at", "1s");
  const page = await openWorkbench(server.link);
  const scrubber = scrubberOf(page);
  const laps = page.getByRole("textbox", { name: "laps" });
  const expectMoment = async (tick: number, state: string) => {
    await expect.poll(() => server.admin("")).toMatchObject({ tick, paused: true });
    await expectTick(page, tick);
    await expectLeaves(page, state);
    await textsOf(page, ".label[data-kind=runner] .state").toBe(state);
  };
  await choose(page, "runner");
  await openTab(page, "Variables");
  await expectMoment(30, "Ready");
  const runner = await entityOf(page, ".label.picked[data-kind=runner]");
  expect(await page.locator("#controls:visible, #show-lobby:visible, #messages *").count()).toBe(0);
  expect(await page.getByRole("button", { name: /^Play$/ }).count()).toBe(0);
  expect(await laps.isEditable()).toBe(false);

  await scrubber.fill("240");
  await expectMoment(240, "Done");
  await textsOf(page, ".clock > *").toBe("0:08 / 0:10|tick 240");
  expect(await laps.inputValue()).toBe("1");
  await scrubber.fill("120");
  await expectMoment(120, "Running");
  expect(await laps.inputValue()).toBe("0");
  expect((await glimpse(page, runner)).x).toBeCloseTo(2, 0);
  await scrubber.blur();

  await click(page, "Step back");
  await expectMoment(119, "Running");
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.press("Shift+ArrowLeft");
  await expectMoment(59, "Ready");
  await click(page, "Step forward");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Shift+ArrowRight");
  await expectMoment(91, "Running");
  await page.keyboard.press("]");
  await expectMoment(180, "Done");

  await click(page, "Show to viewers");
  await page.getByLabel("Speed").selectOption("16");
  await expect
    .poll(() => server.admin(""))
    .toMatchObject({ replay: { speed: 16, following: runner } });
  await page.keyboard.press("Space");
  await expectMoment(300, "Done");

  // From the end it plays again from the start. A drag holds it still, and then lets it go on.
  await page.getByLabel("Speed").selectOption("0.1");
  await click(page, "Resume");
  await textsOf(page, ".clock .tick").toMatch(/^tick \d\d?$/);
  const { x = 0, y = 0, width = 0 } = (await scrubber.boundingBox()) ?? {};
  await page.mouse.move(x + width / 4, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + 10, { steps: 2 });
  await expectMoment(await scrubber.inputValue().then(Number), "Running");
  await page.mouse.up();
  await expect.poll(() => server.admin("")).toMatchObject({ paused: false });
});

/** Each pull wears the ringer, who rests after three. */
const belfry = {
  "game.yaml": `
game: belfry
events: { strike: { force: int } }
inputs: { move: stick }
room: hall.yaml
kinds: { fan: fan.yaml, ringer: ringer.yaml }
players: { kind: fan, at: [0, 0, 0] }
spawn: [{ kind: ringer, at: [0, 0, 5] }]`,
  "fan.yaml": race["fan.yaml"],
  "hall.yaml": "behaviour: hall\nstates: { Open: }",
  "ringer.yaml": `
behaviour: ringer
variables: { wear: int }
transitions: [{ event: strike, run: { set: { wear: wear + event.force } } }]
states:
  Pulling:
    transitions:
      - { to: Resting, when: wear >= 6 }
      - to: Pulling
        after: 0.5s
        reenter: true
        run: { send: { event: strike, to: self, with: { force: 2 } } }
  Resting:
    enter: { set: { wear: 0 } }
    transitions: [{ to: Pulling, after: 0.7s }]`,
};

/** The text of the headline and of each tab, once the past has been worked out. */
async function accountOf(page: Page): Promise<string[]> {
  const account = page.getByRole("region", { name: "Account" });
  await expect.poll(() => account.getAttribute("aria-busy")).toBe("false");
  const texts = [];
  for (const tab of ["Now", "Variables", "History", "Events"]) {
    await openTab(page, tab);
    const fields = await account.getByRole("textbox").all();
    texts.push(
      await account.innerText(),
      ...(await Promise.all(fields.map((f) => f.inputValue()))),
    );
  }
  return texts;
}

test("an entity's whole account is the same by playing and by seeking across a keyframe", async () => {
  // A recording has a keyframe each minute.
  const keyframe = 60 * 30;
  const tick = keyframe + 1;
  const server = await startReplay(folderOf(belfry), tick, "--at", "0s");
  const page = await openWorkbench(server.link);
  await choose(page, "ringer");
  await click(page, /^Canvas$/);
  await server.admin("/speed", { speed: 16 });
  await server.admin("/resume", {});
  await expectTick(page, tick);
  const played = await accountOf(page);
  expect(played.join()).toMatch(/Pulling → Resting[^]*strike[^]*from ringer 2[^]*force = 2/);

  for (const from of [keyframe, keyframe - 1, 0]) {
    await scrubberOf(page).fill(`${from}`);
    await expectTick(page, from);
    await scrubberOf(page).fill(`${tick}`);
    await expectTick(page, tick);
    expect(await accountOf(page)).toEqual(played);
  }
});

test("the scrubber marks joins, reloads and the chosen entity's transitions", async () => {
  const folder = folderOf(race);
  const server = await startServer(folder, "--watch");
  const page = await openWorkbench(server.link);
  await play(page);
  await textsOf(page, ".headline h2").toMatch(/^fan/);
  await choose(page, "runner");
  writeFileSync(join(folder, "fan.yaml"), `${race["fan.yaml"]}\nvariables: { cheers: int }`);
  await page.getByTitle(/^A player joined, on tick \d+$/).waitFor();
  await page.getByTitle(/^Reloaded, on tick \d+$/).waitFor();

  await expect.poll(async () => (await server.admin("")).tick).toBeGreaterThan(60);
  await page.getByTitle("Running, on tick 60").dispatchEvent("click");
  await expectMode(page, "The past");
  await expectTick(page, 60);
});

test("a breakpoint stops the room on the very tick, and chooses the entity that it stopped for", async () => {
  const server = await startServer(folderOf(belfry));
  const page = await openWorkbench(server.link);
  await click(page, /^Pause$/);
  await choose(page, "ringer");
  await openTab(page, "Breakpoints");
  await page.getByLabel("Who").selectOption("any ringer");
  await page.getByLabel("Which").selectOption("Resting");
  await click(page, /^Add$/);
  await textsOf(page, ".breakpoints .title").toBe("any ringer enters Resting");
  await openTab(page, "Entities");
  await choose(page, "room");
  await click(page, "Resume");

  await textsOf(page, ".mode span").toBe("ringer 2 enters Resting");
  await expectLeaves(page, "Resting");
  const { tick, active } = await server.admin<EntityDetails>("/entities/2");
  expect(active.at(-1)?.since).toBe(tick);
  await expectMode(page, `Stopped on tick ${tick}`);
  await textsOf(page, ".why .seek").toBe("now|now");

  await openTab(page, "Breakpoints");
  await click(page, /^Remove/);
  await page.getByLabel("Stop on").selectOption("condition");
  await page.getByLabel("Which").fill("wear == 4");
  await click(page, /^Add$/);
  await click(page, "Resume");
  await textsOf(page, ".mode span").toContain("wear == 4");
  await textsOf(page, "[aria-label='What it could do next'] .reading").toContain("wear = 4");
});

test("a click on a row of history rewinds this tab alone, and the moment is saved as a scenario", async () => {
  const folder = folderOf(belfry);
  const server = await startServer(folder, "--watch");
  const page = await openWorkbench(server.link);
  await play(page);
  const player = await entityOf(page, ownLabel);
  await choose(page, "ringer");
  await openTab(page, "History");
  // Rows come and go as the room runs, so take the newest, and keep to it by its tick.
  const rows = page.locator("[aria-label=History] li", { hasText: "Pulling → Resting" });
  const title = (await rows.first().locator(".seek").getAttribute("title")) ?? "";
  const tick = Number(/\d+/.exec(title)?.[0]);
  await expect.poll(async () => (await server.admin("")).tick).toBeGreaterThan(tick);
  await rows.getByTitle(title, { exact: true }).dispatchEvent("click");

  await expectMode(page, "The past");
  await expectTick(page, tick);
  await expectLeaves(page, "Resting");
  await page.locator("#game.spectating").waitFor();
  const present = await server.admin("");
  await expect.poll(async () => (await server.admin("")).tick).toBeGreaterThan(present.tick + 20);
  await expectTick(page, tick);
  await textsOf(page, ".label[data-kind=ringer] .state").toBe("Resting");
  await click(page, "Step back");
  await expectLeaves(page, "Pulling");

  await click(page, "Save scenario");
  await textsOf(page, ".toast").toMatch(/^Saved the scenario as /);
  const file = (await page.locator(".toast").innerText()).split(" ").at(-1) ?? "";
  expect(readFileSync(join(folder, file), "utf8")).toContain(`${tick - 1}`);

  await click(page, /^Live$/);
  await expectMode(page, "Live");
  expect(await entityOf(page, ownLabel)).toBe(player);
  expect(await server.admin("")).toMatchObject({ paused: false });
});
