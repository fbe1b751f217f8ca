import { webcrypto } from "node:crypto";
import { listRooms } from "@statecast/client";
import { expect, test, vi } from "vitest";
import { newPrivateRoom, readQuery, writeQuery } from "../src/rooms/link";
import { openPage } from "./browser";
import { folderOf, startServer } from "./server";
import { click, textsOf } from "./watching";
import { missingRoom, play } from "./workbench";
import { markup } from "./yard";

const inn = {
  "game.yaml": `
game: inn
parameters: { mood: { type: enum, choices: [calm, rowdy] }, sign: { type: text, max: 32 } }
kinds: { guest: guest.yaml }
players: { kind: guest }`,
  "guest.yaml": "behaviour: guest",
};
/** The game has room here for its Rooms control, beside the workbench's account. */
const roomy = { width: 1040, height: 540 };

test("a link's values take the types that the game declares, and survive being written", () => {
  const types = { n: "int", on: "bool", at: "vector", code: "text", size: "float" } as const;
  const declared = Object.entries(types).map(([name, type]) => ({ name, type }));
  const read = readQuery("?n=-3&on=false&at=1,2.5,3&code=007&size=big&utm=x", declared);
  expect(read).toEqual({
    room: "main",
    roomParameters: { n: -3, on: false, at: { x: 1, y: 2.5, z: 3 }, code: "007", size: "big" },
  });
  expect(readQuery(writeQuery(read), declared)).toEqual(read);
});

test("a player leaves a bad link by the card of rooms, inspects the match, and sees it close", async () => {
  const server = await startServer(folderOf(inn));
  const link = server.link.replace("#", "?room=a+b#");
  const page = await openPage(link, roomy, missingRoom);
  await textsOf(page, ".no-room").toContain("there is no room");
  await click(page, /^Game$/);
  await play(page);
  await textsOf(page, "#modal h2").toBe("This link opens no room");
  await click(page, "Rooms");
  await page.getByLabel("rowdy").dispatchEvent("click");
  await page.getByLabel("sign").fill(markup);
  await click(page, "Quick match");

  const room = (await page.locator("#room h1 small").textContent()) ?? "";
  const query = Object.fromEntries(new URL(page.url()).searchParams);
  expect(query).toEqual({ room, mood: "rowdy", sign: markup });
  expect(page.url()).not.toContain("token");
  await textsOf(page, ".entities [aria-pressed=true] .hint").toBe("you");
  await click(page, "Rooms");
  await textsOf(page, "#lobby .joined :is(b, small)").toBe(`${room}|mood: rowdy · sign: ${markup}`);
  await page.keyboard.press("Escape");

  await server.admin("/close", {}, room);
  await textsOf(page, "#modal h2").toBe("This room has closed");
});

test("a private room is unlisted, and its link has the room's real parameters and no secret", async () => {
  const server = await startServer(folderOf(inn));
  const page = await openPage(server.link.replace("#", "?name=Ada#"), roomy, missingRoom);
  await click(page, /^Game$/);
  await play(page);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await click(page, "Rooms");
  await page.getByLabel("rowdy").dispatchEvent("click");
  await page.getByLabel("sign").fill("Fox");
  await click(page, "Private room");
  await textsOf(page, "#room :is(small, .parameters)").toBe("private room|mood: rowdy · sign: Fox");
  // The confirmation is brief, and a slow frame may outlast it.
  const copy = async () => {
    const shown = await page.locator("#copy-link").textContent();
    if (shown !== "Copied") await click(page, "Copy link");
    return shown;
  };
  await expect.poll(copy).toBe("Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link.replace(server.url, "")).toMatch(/^\/\?room=_[0-9a-v]{20}&mood=rowdy&sign=Fox$/);
  // Choosing another room is a leave, so the seat in main is free at once.
  expect(await listRooms(server.url)).toMatchObject([{ name: "main", players: 0 }]);

  await page.goto(link.replace("rowdy", "calm"));
  await textsOf(page, "#room .parameters").toBe("mood: rowdy · sign: Fox");
  expect(page.url()).toBe(link);

  // As on a page that is served over plain HTTP.
  await page.evaluate(
    () => void Object.defineProperty(navigator, "clipboard", { value: undefined }),
  );
  await click(page, "Copy link");
  await expect.poll(() => page.locator("#link:focus").inputValue()).toBe(link);
  await page.keyboard.press("Escape");
  expect(await page.locator("#link").isHidden()).toBe(true);
});

test("private rooms have different names", () => {
  // Node has this global only from version 19.
  vi.stubGlobal("crypto", webcrypto);
  expect(new Set(Array.from({ length: 1000 }, newPrivateRoom)).size).toBe(1000);
});
