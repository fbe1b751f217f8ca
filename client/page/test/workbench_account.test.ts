import type { Page } from "playwright-core";
import type { Mesh, Object3D } from "three";
import { expect, test } from "vitest";
import { folderOf, startServer } from "./server";
import { click, textsOf } from "./watching";
import {
  choose,
  expectLeaves,
  expectMode,
  expectTick,
  openTab,
  openWorkbench,
  play,
  setVariable,
  toggleOverlay,
} from "./workbench";

const hostile = "<img src=x onerror=alert(1)>";

/** The guard sees the player from the start, and gives slow chase once the room sounds the alarm. */
const game = {
  "game.yaml": `
game: alarm
level: { width: 30, depth: 30, boxes: [{ at: [8, 0, 8], size: [2, 2, 2] }] }
room: hall.yaml
events: { hurt: { amount: int }, strike: {} }
kinds: { player: player.yaml, guard: guard.yaml }
players: { kind: player, at: [0, 0, 0] }
spawn: [{ kind: guard, at: [0, 0, 6], yaw: 180 }]`,
  "hall.yaml": `
behaviour: hall
variables: { alarm: int, rings: int }
transitions: [{ when: alarm > 1, run: { set: { rings: rings + 1 } } }]
states: { Open: }`,
  "player.yaml": `
behaviour: player
senses: { foe: { sight: { notices: guard, range: 10 } } }
transitions: [{ event: strike, run: { send: { event: hurt, to: foe, with: { amount: 20 } } } }]
states: { Idle: }`,
  "body.yaml": `
animator: body
clips: { Idle: { length: 1s, loop: true } }
layers: { Base: { states: { Stand: { clip: Idle } } } }`,
  "guard.yaml": `
behaviour: guard
animator: body.yaml
variables: { health: { type: int, initial: 30, min: 0, max: 30 } }
transitions:
  - { event: hurt, run: { set: { health: health - event.amount } } }
  - { to: Gone, when: health <= 0 }
senses: { target: { sight: { notices: player, range: 10 } } }
states:
  Watch:
    transitions: [{ choose: { Gone: 0, Chase: 1 }, when: target.visible and room.alarm > 1 }]
  Chase:
    do: { follow: { target: target.position, speed: 0.01, stop_at: 2 } }
  Gone: { enter: remove }
  "${hostile}":`,
};

/** The vertices that an overlay is showing. */
function verticesOf(page: Page, overlay: string) {
  return expect.poll(() =>
    page.evaluate((name) => {
      let count = 0;
      (Reflect.get(window, "scene") as Object3D).getObjectByName(name)?.traverseVisible((part) => {
        count += (part as Partial<Mesh>).geometry?.attributes.position?.count ?? 0;
      });
      return count;
    }, `${overlay} overlay`),
  );
}

/** Clicks with the mouse on the head below a character's label, until that picks it. */
async function pick(page: Page, label: string): Promise<void> {
  const tryOnce = async () => {
    const box = await page.locator(label).boundingBox();
    if (box) await page.mouse.click(box.x + box.width / 2, box.y + box.height + 10);
    return page.locator(`${label}.picked`).count();
  };
  await expect.poll(tryOnce).toBe(1);
}

const candidates = "[aria-label='What it could do next']";

test("the workbench shows why a guard gave chase and forces another state, and that replays", async () => {
  const server = await startServer(folderOf(game));
  const page = await openWorkbench(server.link);
  await play(page);
  await textsOf(page, ".headline h2").toMatch(/^player/);

  await choose(page, "room");
  await textsOf(page, `${candidates} .reading`).toBe("alarm = 0");
  await setVariable(page, "alarm", "2");
  await textsOf(page, ".entities button").toMatch(/guard 2\s+Chase/);

  // A transition that repeats is one row, whose count grows.
  await openTab(page, "History");
  const count = "[aria-label=History] li:first-child > .line .verdict";
  const times = async () => parseInt((await page.locator(count).allTextContents()).join());
  await textsOf(page, count).toContain("times");
  await expect.poll(times).toBeGreaterThan(await times());
  await openTab(page, "Now");

  // It is picked only after it has acted.
  await pick(page, ".label[data-kind=guard]");
  await textsOf(page, ".why .title").toBe("Watch → Gone or Chase");
  await textsOf(page, ".why .reading").toBe("target.visible = true|room.alarm = 2");
  await textsOf(page, ".why .terms").toContain("entered Chase");
  await textsOf(page, "[aria-label='What it is doing'] .title").toBe("Chase does follow");
  await textsOf(page, "[aria-label=Senses] .link").toMatch(/^player \d+$/);
  await textsOf(page, "[aria-label=Animator] .line > *").toBe("Base Stand|weight 100%");
  await textsOf(page, "[aria-label=Animator] .lane").toMatch(/^Idle100% at/);

  await verticesOf(page, "navmesh").toBe(0);
  await toggleOverlay(page, "Navmesh");
  for (const name of ["navmesh", "paths", "cones"]) await verticesOf(page, name).toBeGreaterThan(0);
  await verticesOf(page, "bodies").toBe(0);
  await toggleOverlay(page, "Bodies");
  await verticesOf(page, "bodies").toBeGreaterThan(0);

  await click(page, /^Pause$/);
  await expectMode(page, "Paused");
  const { tick } = await server.admin("");
  await page.getByRole("combobox", { name: "Find a state" }).fill("onerror");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Force", exact: true }).waitFor();
  expect(await server.admin("")).toMatchObject({ tick, waiting_orders: 0 });
  await click(page, /^Force$/);
  await expectLeaves(page, hostile);
  await textsOf(page, ".why .title").toBe(`force ${hostile}`);
  expect(await page.locator("img").count()).toBe(0);

  // A page that opens during a pause can still end it.
  await page.reload();
  await expectTick(page, tick + 1);
  await click(page, "Step forward");
  await expectTick(page, tick + 2);
  await click(page, "Resume");
  await expectMode(page, "Live");

  await page.close();
  expect(await server.replay()).toMatchObject({ ok: true, truncated: false });
});

test("a death is traced to the blow and its sender, and its history outlasts the entity", async () => {
  const server = await startServer(folderOf(game));
  const page = await openWorkbench(server.link);
  await choose(page, "guard");
  await setVariable(page, "health", "500");
  await openTab(page, "History");
  await textsOf(page, "[aria-label=History] .order .title").toBe(
    "set health to 30 (asked for 500)",
  );
  await openTab(page, "Variables");
  expect(await page.getByRole("textbox", { name: "health" }).inputValue()).toBe("30");

  await openTab(page, "Events");
  await page.getByLabel("Event", { exact: true }).selectOption("hurt");
  await page.getByLabel("amount").fill("15");
  await click(page, "Send");
  await textsOf(page, "ul[aria-label=Events] .terms").toBe("from an admin or the hostamount = 15");

  await play(page);
  await textsOf(page, ".entities button").toMatch(/player 3 you/);
  await server.admin("/send", { event: "strike", entity: 3 });
  await textsOf(page, ".headline .who > :last-child").toBe("gone");
  await textsOf(page, ".why .title").toBe("any state → Gone");
  await textsOf(page, ".why .cause .terms > *").toBe(
    "health: 15 → 0|by|hurt|from player 3|amount = 20",
  );

  await page.locator(".why").getByRole("button", { name: "player 3" }).dispatchEvent("click");
  await textsOf(page, ".headline h2").toBe("player 3");
});

test("a sense says whether range, angle or a wall hides each target", async () => {
  const lookout = {
    "game.yaml": `
game: lookout
level: { width: 60, depth: 60, boxes: [{ at: [0, 0, 3], size: [1, 3, 1] }] }
kinds: { guard: guard.yaml, cat: cat.yaml }
spawn:
  - { kind: guard, at: [0, 0, 0] }
  - { kind: cat, at: [0, 0, -4] }
  - { kind: cat, at: [0, 0, 6] }
  - { kind: cat, at: [4, 0, 7] }
  - { kind: cat, at: [0, 0, 20] }`,
    "guard.yaml": `
behaviour: guard
senses: { target: { sight: { notices: cat, range: 10, field_of_view: 120 } } }`,
    "cat.yaml": "behaviour: cat",
  };
  const page = await openWorkbench((await startServer(folderOf(lookout))).link);
  await choose(page, "guard");
  await textsOf(page, "[aria-label=Senses] .terms").toMatch(
    /^cat 2outside its field of view.*\|cat 3hidden.*a wall\|cat 4seen.*\|cat 5out of range/,
  );
});
