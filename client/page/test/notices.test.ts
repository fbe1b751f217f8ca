import { expect, test } from "vitest";
import { openPage } from "./browser";
import { folderOf, startServer } from "./server";
import { click, textsOf } from "./watching";
import { markup } from "./yard";

const hall = {
  "game.yaml": `
game: hall
level: { ground: false, boxes: [{ at: [0, -1, 0], size: [4, 1, 4] }] }
messages: { ready: {}, wave: {} }
room: room.yaml
kinds: { guest: guest.yaml }
players: { kind: guest }`,
  "room.yaml": `
behaviour: room
variables: { notice: { type: text, initial: "${markup}", visible_to: all } }`,
  "guest.yaml": `
behaviour: guest
variables: { ready: { type: bool, visible_to: all }, notice: { type: text, visible_to: owner } }
transitions:
  event: ready
  run: [{ set: { ready: not ready } }, { set: { notice: "if(ready, 'Wait here.', '')" } }]`,
};

test("notices show as text while they are set, a button shows its bool, and a pause shows", async () => {
  const server = await startServer(folderOf(hall));
  const page = await openPage(server.url, { width: 240, height: 160 });
  await textsOf(page, ".notice").toBe(markup);
  expect(await page.locator("img, #room dd, #paused:visible").count()).toBe(0);
  await textsOf(page, "#messages [aria-pressed=false]").toBe("ready");

  await click(page, "ready");
  await textsOf(page, ".notice").toBe(`${markup}|Wait here.`);
  await textsOf(page, "#messages [aria-pressed=true]").toBe("ready");
  await click(page, "ready");
  await textsOf(page, ".notice, #messages [aria-pressed=true]").toBe(markup);

  await server.admin("/pause", {});
  await textsOf(page, "#paused:visible").toBe("Paused");
  await server.admin("/resume", {});
  await textsOf(page, "#paused:visible").toBe("");
});
