import { expect, test } from "vitest";
import { openPage } from "./browser";
import { folderOf, startServer } from "./server";
import { entityOf, expectState, glimpse, isDrawn, ownLabel, pointAt } from "./watching";

/** The shopper tells of each order and of whom it points at, and jumps to where it is sent. */
const market = {
  "game.yaml": `
game: market
inputs: { aim: angle, cursor: point, target: entity, attack: button, go: button }
events:
  ordered: { buyer: entity, count: int, gift: bool, fruit: [fig, plum], to: vector }
  greeted: { whom: entity }
messages:
  order:
    with: { count: { type: int, min: 1, max: 9, initial: 2 }, gift: { type: bool, initial: true }, fruit: { type: enum, choices: [fig, plum], initial: plum }, to: { type: vector, initial: [4, 0, 0] } }
    per_second: 0.001
  haggle: { with: { words: { type: text, max: 4 } }, per_second: 0.001 }
kinds:
  shopper: shopper.yaml
  ox: { behaviour: ox.yaml, always_in_view: true, look: { shape: box, size: [1, 1.5, 2] } }
  stone: { behaviour: stone.yaml, look: { shape: sphere, opacity: 0.5 } }
players:
  parameters: { name: { type: text, min: 2, max: 4, initial: Bo }, coins: { type: int, initial: 3 }, stall: { type: vector, initial: [1, 2, 3] } }
  kind: shopper
  with: { name: join.name, coins: join.coins }
spawn: [{ kind: ox, at: [-4, 0, 0] }, { kind: stone, at: [3, 0, 0] }]`,
  "shopper.yaml": `
behaviour: shopper
variables:
  name: { type: text, visible_to: all }
  coins: { type: int, visible_to: owner }
  team: { type: enum, choices: [buyers, red_hats], visible_to: all }
transitions:
  - event: order
    run:
      emit:
        event: ordered
        with: { buyer: self, count: event.count, gift: event.gift, fruit: event.fruit, to: event.to }
  - { when: input.attack.pressed, run: { emit: { event: greeted, with: { whom: input.target } } } }
  - { when: input.go.pressed, run: { teleport: input.cursor } }
  - { when: input.attack.released, run: { set: { team: red_hats } } }
states:
  Ahead: { transitions: [{ to: Left, when: abs(input.aim - 90) < 1 }] }
  Left:`,
  "ox.yaml": `
behaviour: ox
variables: { health: { type: int, initial: 30, min: 0, max: 40, visible_to: all } }`,
  "stone.yaml": "behaviour: stone",
};

async function openMarket() {
  const page = await openPage((await startServer(folderOf(market))).url, {
    width: 720,
    height: 480,
  });
  const join = async (name: string) => {
    await page.getByLabel("name").fill(name);
    await page.keyboard.press("Enter");
  };
  return { page, join, feed: () => page.locator("#feed li").allTextContents() };
}

test("forms send typed values, and show why the server refused them", async () => {
  const { page, join, feed } = await openMarket();
  expect(await page.getByLabel("stall z").inputValue()).toBe("3");
  // The form knows the limits on length, but only the server refuses a bidirectional override.
  await join("Z\u202eo");
  await expect.poll(() => page.locator("#join .problem").textContent()).toContain("name");
  await join("Zoë");
  await expect
    .poll(() => page.locator("#roster li > *").allTextContents())
    .toEqual(["Zoë", "coins 3"]);

  await page.locator("#messages summary").dispatchEvent("click");
  expect(await page.getByLabel("gift").isChecked()).toBe(true);
  await page.getByLabel("gift").dispatchEvent("click");
  await page.getByLabel("to y").fill("2.5");
  await page.keyboard.press("Enter");
  await expect.poll(feed).toEqual(["ordered buyer Zoë count 2 gift no fruit plum to 4, 2.5, 0"]);
  await page.getByRole("button", { name: "Send" }).dispatchEvent("click");
  await expect.poll(async () => (await feed())[1]).toMatch(/^order was refused: \w/);

  const box = page.getByLabel("haggle");
  const say = async (words: string) => {
    await box.fill(words);
    await page.keyboard.press("Enter");
  };
  await say("Zoë's");
  expect(await box.evaluate((each: HTMLInputElement) => each.validationMessage)).toBe(
    "Use at most 4 characters. This has 5.",
  );
  // Four characters, but five UTF-16 units and eight bytes.
  await say("Zoë🍐");
  expect(await box.inputValue()).toBe("");
  await say("six");
  await expect.poll(async () => (await feed())[2]).toMatch(/^haggle was refused/);
  expect(await box.inputValue()).toBe("six");
});

test("the pointer gives an entity and a point, and the right stick an angle", async () => {
  const { page, join, feed } = await openMarket();
  await join("Ada");
  const player = await entityOf(page, ownLabel);
  expect(await page.locator("#big-bars [role=meter]").getAttribute("aria-valuenow")).toBe("75");
  expect(await page.locator(".label[data-kind=stone]").count()).toBe(0);

  await pointAt(page, ".label[data-kind=ox]");
  await page.mouse.down();
  await expect.poll(feed).toEqual(["greeted whom ox"]);
  // The button stays down through a drag, which leaves the camera alone.
  const colour = () =>
    page.locator(ownLabel).evaluate(({ style }) => style.getPropertyValue("--kind"));
  await page.mouse.move(100, 200, { steps: 2 });
  expect(await colour()).not.toBe("rgb(255,0,0)");
  await page.mouse.up();
  await expect.poll(colour).toBe("rgb(255,0,0)");
  expect(await page.locator(".label.picked").count()).toBe(0);

  await page.mouse.click(360, 150, { button: "right" });
  await expect.poll(async () => (await glimpse(page, player)).z).toBeGreaterThan(3);
  expect((await glimpse(page, player)).x).toBeCloseTo(0, 1);
  expect(await isDrawn(page, "cursor")).toBe(true);

  await expectState(page, ownLabel, "Ahead");
  await page.evaluate((pad) => void Object.assign(navigator, { getGamepads: () => [pad] }), {
    mapping: "standard",
    axes: [0, 0, -1, 0],
    buttons: [],
  });
  await expectState(page, ownLabel, "Left");
  expect(await isDrawn(page, "cursor")).toBe(false);
});
