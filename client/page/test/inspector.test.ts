import type { Page } from "playwright-core";
import type { Mesh, Object3D } from "three";
import { expect, test } from "vitest";
import { openPage } from "./browser";
import { folderOf, startServer } from "./server";
import { click, textsOf } from "./watching";

const hostile = "<img src=x onerror=alert(1)>";

/** The guard sees the player from the start, and gives slow chase once the room sounds the alarm. */
const game = {
  "game.yaml": `
game: alarm
level: { width: 30, depth: 30, boxes: [{ at: [8, 0, 8], size: [2, 2, 2] }] }
room: hall.yaml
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
states: { Idle: }`,
  "body.yaml": `
animator: body
clips: { Idle: { length: 1s, loop: true } }
layers: { Base: { states: { Stand: { clip: Idle } } } }`,
  "guard.yaml": `
behaviour: guard
animator: body.yaml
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

test("the inspector shows why a guard gave chase and forces another state, and that replays", async () => {
  const server = await startServer(folderOf(game));
  expect((await fetch(`${server.url}/admin/rooms/main/pause`, { method: "POST" })).status).toBe(
    401,
  );
  const page = await openPage(server.link, { width: 640, height: 400 });

  await click(page, /^room/);
  await textsOf(page, ".candidates .reading").toBe("alarm = 0");
  await page.getByLabel("alarm").fill("2");
  await page.keyboard.press("Enter");
  await textsOf(page, ".entities button").toContain("guard 2 Chase");

  // A transition that repeats stays open while its count grows.
  await page.locator(".moments .stay summary").dispatchEvent("click");
  const count = ".moments .stay[open] summary .verdict";
  const times = async () => parseInt((await page.locator(count).allTextContents()).join());
  await textsOf(page, count).toContain("times");
  await expect.poll(times).toBeGreaterThan(await times());
  await textsOf(page, ".moments [open] .taken .reading").toBe("alarm = 2");

  // It is picked only after it has acted.
  await pick(page, ".label[data-kind=guard]");
  await textsOf(page, ".headline .line b").toBe("Watch → Chase");
  await textsOf(page, ".headline .reading").toBe("target.visible = true|room.alarm = 2");
  await textsOf(page, ".chart .inner.active .name").toBe("Chase");
  await textsOf(page, ".activities .line b").toBe("Chase does follow");
  await textsOf(page, ".chart .last title").toContain("Watch → Gone or Chase");
  expect(await page.locator(".chart .last").count()).toBe(1);
  await textsOf(page, ".layer .line > *").toBe("Base|Stand|weight 100%");
  await textsOf(page, ".layer .lane").toMatch(/^Idle100% at/);

  await verticesOf(page, "navmesh").toBe(0);
  await page.getByLabel("Navmesh").dispatchEvent("click");
  for (const name of ["navmesh", "paths", "cones"]) await verticesOf(page, name).toBeGreaterThan(0);
  await verticesOf(page, "bodies").toBe(0);
  await page.getByLabel("Bodies").dispatchEvent("click");
  await verticesOf(page, "bodies").toBeGreaterThan(0);

  await click(page, "Pause");
  await textsOf(page, ".tick").toContain("paused on tick");
  const tick = Number(/\d+/.exec(await page.locator(".tick").innerText())?.[0]);
  await click(page, `Force ${hostile}`);
  await textsOf(page, ".chart .inner.active .name").toBe(hostile);
  await textsOf(page, ".headline .line b").toBe(`force ${hostile}`);
  expect(await page.locator("img").count()).toBe(0);

  // A page that opens during a pause can still end it.
  await page.reload();
  await textsOf(page, ".tick").toBe(`paused on tick ${tick + 1}`);
  await click(page, "Step");
  await textsOf(page, ".tick").toBe(`paused on tick ${tick + 2}`);
  await click(page, "Resume");
  await textsOf(page, ".tick").toMatch(/^tick/);

  await click(page, /^guard 2/);
  await click(page, "Force Gone");
  await textsOf(page, "#inspector .empty").toContain("That entity has gone");

  await page.close();
  expect(await server.replay()).toMatchObject({ ok: true, truncated: false });
});
