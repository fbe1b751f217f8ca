import { join } from "node:path";
import { expect, test } from "vitest";
import { openPage } from "./browser";
import { Fingers, middleOf } from "./fingers";
import { folderOf, root, startServer } from "./server";
import { entityOf, hudFaults, ownLabel, textsOf } from "./watching";

const [upright, onItsSide] = [
  { width: 390, height: 720 },
  { width: 720, height: 390 },
];

/** A game whose player has a state for each of these conditions on its controls. */
const probe = (inputs: string, reads: Record<string, string>) => ({
  "game.yaml": `
game: probe
level: { ground: false, boxes: [{ at: [0, -1, 0], size: [40, 1, 40] }] }
inputs: { ${inputs} }
kinds: { player: player.yaml }
players: { kind: player }`,
  "player.yaml": `
behaviour: player
parallel: true
states:
${Object.entries(reads)
  .map(
    ([name, test]) => `  ${name} region:
    states:
      Not ${name}: { transitions: { to: ${name}, when: "${test}" } }
      ${name}: { transitions: { to: Not ${name}, when: "not (${test})" } }`,
  )
  .join("\n")}`,
});

async function openProbe(inputs: string, reads: Record<string, string>) {
  const { url } = await startServer(folderOf(probe(inputs, reads)));
  const page = await openPage(url, { width: 390, height: 400, isPhone: true });
  await entityOf(page, ownLabel);
  const holding = async () => {
    const states = await page.locator(`${ownLabel} .state`).textContent();
    return states?.split(" · ").filter((state) => !state.startsWith("Not"));
  };
  const control = (name: string) => middleOf(page.locator(".thumb > *", { hasText: name }));
  return { fingers: await Fingers.on(page), control, holding };
}

test("fingers move, turn the camera, press and slide at once, and each lets go alone", async () => {
  const { fingers, control, holding } = await openProbe("move: stick, lean: axis, jump: button", {
    North: "input.move.z > 0.9",
    West: "input.move.x < -0.9",
    Leaning: "input.lean > 0.9",
    Jumping: "input.jump.held",
  });
  await fingers.press(0, await control("move"), 0, -60);
  await fingers.press(1, await control("jump"));
  await fingers.press(2, await control("lean"), 50);
  await expect.poll(holding).toEqual(["North", "Leaning", "Jumping"]);
  // A quarter of a turn to the right.
  await fingers.press(3, { x: 40, y: 120 }, 314);
  await fingers.lift(2);
  await expect.poll(holding).toEqual(["West", "Jumping"]);
  await fingers.lift(0, 1, 3);
  await expect.poll(holding).toEqual([]);
});

test("in a game that aims, a stick or the walk gives the angle, and a touch goes there", async () => {
  const inputs = "move: stick, aim: angle, cursor: point, go: button, attack: button";
  const { fingers, control, holding } = await openProbe(inputs, {
    Moving: "length(input.move) > 0.9",
    East: "abs(input.aim - 90) < 5",
    West: "abs(input.aim - 270) < 5",
    Going: "input.go.held and input.cursor.z > 2",
    Attacking: "input.attack.held",
  });
  await fingers.press(0, await control("move"), -50);
  await expect.poll(holding).toEqual(["Moving", "East"]);
  await fingers.press(1, await control("aim"), 45);
  await fingers.press(2, await control("attack"));
  await expect.poll(holding).toEqual(["Moving", "West", "Attacking"]);
  await fingers.lift(0, 1, 2);
  await fingers.press(0, { x: 195, y: 130 });
  await expect.poll(holding).toEqual(["Going"]);
});

test("a phone joins the dungeon, gets ready, chats, and reads its goal and a pause", async () => {
  const server = await startServer(join(root, "examples/dungeon"));
  const page = await openPage(server.url, { ...upright, isPhone: true });
  const tap = async (name: string) => {
    const { x, y } = await middleOf(page.getByRole("button", { name }));
    await page.touchscreen.tap(x, y);
  };
  await page.getByLabel("name").fill("W".repeat(24));
  await tap("Join");
  await textsOf(page, ".notice").toContain("press ready");
  await page.getByLabel("chat").fill("hello");
  await page.keyboard.press("Enter");
  await textsOf(page, "#feed li").toContain("hello");
  await tap("ready");
  await textsOf(page, ".notice").toContain("slay the warlord");
  await server.admin("/pause", {});
  await textsOf(page, "#paused:visible").toBe("Paused");
  expect(await hudFaults(page)).toEqual([]);
  await page.setViewportSize(onItsSide);
  await expect.poll(() => page.evaluate(() => innerWidth)).toBe(onItsSide.width);
  expect(await hudFaults(page)).toEqual([]);
});
