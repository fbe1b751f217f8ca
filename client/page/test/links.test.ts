import { expect, onTestFinished, test } from "vitest";
import { newTab, openPage } from "./browser";
import { glb } from "./glb";
import { startReverseProxy } from "./reverse_proxy";
import { folderOf, startServer } from "./server";
import { click, isDrawn, textsOf } from "./watching";
import { expectMode, missingRoom, play } from "./workbench";

const model = glb({ scene: 0, scenes: [{ nodes: [0] }], nodes: [{ name: "lantern" }] });
const inn = {
  "game.yaml": `
game: inn
kinds: { guest: { behaviour: guest.yaml, model: guest.glb } }
players: { kind: guest }`,
  "guest.yaml": "behaviour: guest",
  "guest.glb": model,
};
const wide = { width: 1040, height: 540 };
const inspected = ".entities [aria-pressed=true] .hint";

test("the admin's token leaves the address bar, and stays with the tab but not with its link", async () => {
  const server = await startServer(folderOf(inn));
  const page = await openPage(server.link.replace("#", "?room=*#"), wide);
  await play(page);
  await textsOf(page, inspected).toBe("you");
  await expect.poll(() => page.url()).toBe(`${server.url}/?room=main`);
  await page.reload();
  await textsOf(page, inspected).toBe("you");

  const friend = await openPage(page.url(), wide);
  await textsOf(friend, "#room h1").toBe("inn");
  expect(await friend.locator("#workbench").count()).toBe(0);
});

test.for(["stripped", "kept"] as const)(
  "the page, its model, its rooms and its workbench work under a path that is %s",
  async (path) => {
    const proxy = await startReverseProxy("/games/inn");
    const flags = path === "kept" ? ["--public-url", proxy.url] : [];
    const server = await startServer(folderOf(inn), "--allow-anyone", ...flags);
    proxy.passTo(server.url, path);
    const page = await openPage(proxy.url + new URL(server.link).hash, wide, missingRoom);
    await expectMode(page, "Live");
    await click(page, /^Game$/);
    await play(page);
    await expect.poll(() => isDrawn(page, "lantern")).toBe(true);

    await click(page, "Rooms");
    await textsOf(page, "#lobby .joined b").toBe("main");
    await page.getByPlaceholder("Name of a room").fill("cellar");
    await click(page, "Open");
    await textsOf(page, "#room h1 small").toBe("cellar");
    expect(page.url()).toBe(`${proxy.url}?room=cellar`);
    await textsOf(page, inspected).toBe("you");
    await click(page, "Pause");
    await expect.poll(() => server.admin("", undefined, "cellar")).toMatchObject({ paused: true });

    await page.goBack();
    await textsOf(page, "#room h1").toBe("inn");
    await textsOf(page, inspected).toBe("you");
  },
);

test("a page of another origin can load a model, but not use the admin's routes", async () => {
  const server = await startServer(folderOf(inn));
  const elsewhere = await startServer(folderOf(inn));
  const page = await newTab();
  onTestFinished(() => page.close());
  await page.goto(`${elsewhere.url}/healthz`);
  const token = new URL(server.link).hash.replace("#token=", "");
  const results = await page.evaluate(
    async ([url, token]) => {
      const sizeOf = (path: string, headers = {}) =>
        fetch(url + path, { headers }).then(
          async (reply) => (await reply.arrayBuffer()).byteLength,
          () => "barred",
        );
      const admin = { Authorization: `Bearer ${token}` };
      return [await sizeOf("/models/0.glb"), await sizeOf("/admin/rooms", admin)];
    },
    [server.url, token] as const,
  );
  expect(results).toEqual([model.length, "barred"]);
});
