// Lists, maps, records and rows, guests and travel, against the real server.
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { root, startServer } from "../../page/test/server";
import { Client, type ClientOptions, type GameEvent, type Gap } from "../src";

const market = join(root, "tests/client/market");

async function enter(url: string, options: ClientOptions = {}) {
  const events: GameEvent[] = [];
  const gaps: Gap[] = [];
  const client = new Client(
    url,
    { onEvent: (event) => events.push(event), onGap: (gap) => gaps.push(gap) },
    { WebSocket, ...options },
  );
  const timer = setInterval(() => client.update(), 10);
  onTestFinished(() => {
    clearInterval(timer);
    client.close();
  });
  const get = (name: string) => client.sample(client.game?.player ?? 0)?.variables.get(name);
  await expect.poll(() => get("held")).toBeDefined();
  return { client, events, gaps, get };
}

test("a list is an array, a map a Map, a record an object and a row its key", async () => {
  const { client, events, get } = await enter((await startServer(market)).url);
  expect(get("held")).toBe("none");
  const moods = get("moods");
  client.send("buy", { item: "herb", count: 3 });
  client.send("write", { words: "é".repeat(200) });
  await expect.poll(() => get("letter")).toBe("é".repeat(200));

  const bag = [{ item: "herb", count: 3 }];
  expect(get("bag")).toEqual(bag);
  expect(client.samplePlayer()?.variables.get("bag")).toEqual(bag);
  expect(events[0]?.values.get("bag")).toEqual(bag);
  expect(get("tally")).toEqual(new Map([["herb", 3]]));
  expect(get("last")).toEqual({ item: "herb", at: { x: 1, y: 2, z: 3 } });
  expect(client.row("items", get("held") as string)).toEqual({
    key: "herb",
    name: "Herb",
    price: 2,
    slot: "belt",
  });
  expect([...(client.game?.tables.get("items")?.rows.keys() ?? [])]).toEqual(["sword", "herb"]);
  expect(moods).toEqual(["cross", "calm"]);
  expect(get("moods"), "a list that has not changed is the same array").toBe(moods);
});

test("a client follows a travel with its saved variables", async () => {
  const { client, gaps, get } = await enter((await startServer(market)).url);
  client.send("buy", { item: "sword" });
  client.send("descend");
  await expect.poll(() => gaps).toMatchObject([{ restarted: true, travelled: true }]);
  expect(client.game?.level.width).toBe(12);
  expect(client.room).not.toBe("main");
  await expect.poll(() => get("bag")).toEqual([{ item: "sword", count: 1 }]);
});

test("a browser keeps one guest for each server, unless it is given another", async () => {
  const stored = new Map<string, string>();
  const localStorage = {
    getItem: (item: string) => stored.get(item) ?? null,
    setItem: (item: string, secret: string) => stored.set(item, secret),
  };
  vi.stubGlobal("window", { localStorage });
  onTestFinished(() => void vi.unstubAllGlobals());

  const { url } = await startServer(market);
  const first = await enter(url);
  first.client.send("buy", { item: "herb" });
  await expect.poll(() => first.get("bag")).toHaveLength(1);
  expect((await enter(url, { guest: "" })).get("bag")).toEqual([]);
  expect([...stored]).toEqual([[`statecast guest ${url}/`, first.client.guest]]);

  expect((await enter(`${url.replace("http", "ws")}/play`)).get("bag")).toHaveLength(1);
  await expect.poll(() => first.client.closure?.reason).toBe("replaced");
  const elsewhere = await enter((await startServer(market)).url);
  expect(elsewhere.client.guest).not.toBe(first.client.guest);
});
