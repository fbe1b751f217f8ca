import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { startProxy } from "../../page/test/proxy";
import { folderOf, invitation, launch, reportOn, startServer } from "../../page/test/server";
import { type Callbacks, Client, type Gap, listRooms, type Refusal, type Values } from "../src";
import { zoo } from "./transcript";

/** Updates it, as a game's loop would, until the test ends. */
function connect(url: string, callbacks: Callbacks = {}, parameters: Values = {}): Client {
  const client = new Client(url, callbacks, { WebSocket, parameters, connectTimeout: 30 });
  const loop = setInterval(() => client.update(), 20);
  onTestFinished(() => {
    clearInterval(loop);
    client.close();
  });
  return client;
}

const player = (client: Client) => client.sample(client.game?.player ?? 0);

test("a client in Node joins, steers its player and hears the goodbye", async () => {
  const server = await startServer(zoo);
  const client = connect(server.url);
  await expect.poll(() => player(client)?.kind).toBe("visitor");
  client.setStick("move", -1, 0);
  client.setAxis("lean", 0.5);
  await expect.poll(() => player(client)?.position.x).toBeLessThan(-0.2);
  expect(player(client)?.variables.get("lean")).toBe(0.5);

  await server.stop();
  await expect.poll(() => client.closure?.reason).toBe("shutdown");
  const late = connect(server.url);
  await expect.poll(() => late.closure?.reason).toBe("unreachable");
});

test("parameters, messages and aims reach the game, which refuses the wrong ones", async () => {
  const { url } = await startServer(zoo);
  const refusals: Refusal[] = [];
  const client = connect(url, { onRefusal: (refusal) => refusals.push(refusal) }, { name: "Zoë" });
  const variables = () => Object.fromEntries(player(client)?.variables ?? []);
  await expect.poll(variables).toMatchObject({ name: "Zoë" });

  const [cursor, target] = [{ x: 1.5, y: 0, z: -2 }, client.game?.player ?? 0];
  client.setAngle("aim", 45);
  client.setPoint("cursor", cursor);
  client.setEntity("target", target);
  client.send("shout", { words: "hey", mood: "cross" });
  client.send("shout", { words: 3 });
  client.send("whisper");
  await expect.poll(variables).toMatchObject({ name: "hey", aim: 45, cursor, target });
  await expect.poll(() => refusals.map(({ name }) => name)).toEqual(["shout", "whisper"]);

  const stranger = connect(url, {}, { name: "Bartholomew" });
  await expect.poll(() => stranger.closure?.reason).toBe("bad_parameters");
});

test("the game tells of its looks, its messages and a blocker that opens and shuts", async () => {
  const client = connect((await startServer(zoo)).url);
  await expect.poll(() => client.game).toBeDefined();
  const { kinds, messages, level } = client.game ?? {};
  const look = { shape: "sphere", width: 1, height: 2, depth: 1, colour: 0x2f8fe0, opacity: 0.5 };
  expect(kinds).toMatchObject([
    { name: "visitor", look, playable: true, alwaysInView: false },
    { name: "gate", look: undefined, playable: false, alwaysInView: true },
    { name: "beast" },
  ]);
  expect(messages).toMatchObject([
    { name: "shout", fields: [{ type: "text", max: 8 }, { choices: ["calm", "cross"] }] },
  ]);
  expect(level?.blockers).toMatchObject([
    {
      position: { x: -13, y: 0, z: 13 },
      width: 2,
      height: 3,
      depth: 0.5,
      yaw: 90,
      colour: 0x8a5a2b,
    },
  ]);
  const gate = level?.blockers[0]?.entity ?? 0;
  for (const blocks of [true, false, true])
    await expect.poll(() => client.sample(gate)?.blocks).toBe(blocks);
});

test("a client that nobody updates keeps its timeline moving, and resumes after a silence", async () => {
  const proxy = await startProxy((await startServer(zoo)).url);
  const gaps: unknown[] = [];
  const client = new Client(
    proxy.url,
    { onGap: (gap) => gaps.push(gap) },
    { WebSocket, silenceTimeout: 0.9 },
  );
  onTestFinished(() => client.close());
  await expect.poll(() => client.entities.length).toBeGreaterThan(0);
  const { time } = client;
  proxy.deafen();
  await expect.poll(() => gaps.length).toBeGreaterThan(0);
  expect(client.time).toBeGreaterThan(time);
});

test.for(["cut", "deafen"] as const)(
  "a client gets its player back after a proxy is told to %s",
  async (fault) => {
    const proxy = await startProxy((await startServer(zoo)).url);
    const gaps: unknown[] = [];
    const client = connect(proxy.url, { onGap: (gap) => gaps.push(gap) }, { name: "Zoë" });
    await expect.poll(() => player(client)?.kind).toBe("visitor");
    proxy[fault]();
    if (fault === "cut") await expect.poll(() => client.isReconnecting).toBe(true);
    client.setAxis("lean", 0.5);
    proxy.mend();
    await expect.poll(() => gaps.length).toBeGreaterThan(0);
    const variables = () => Object.fromEntries(player(client)?.variables ?? []);
    await expect.poll(variables).toMatchObject({ name: "Zoë", lean: 0.5 });
    expect(client.entities.filter((each) => client.sample(each)?.kind === "visitor").length).toBe(
      1,
    );
  },
);

test("a client keeps its player and its controls through a reload, a cut and a crash", async () => {
  const folder = folderOf();
  cpSync(zoo, folder, { recursive: true });
  const server = await startServer(folder, "--watch");
  const proxy = await startProxy(server.url);
  const gaps: Gap[] = [];
  const client = connect(proxy.url, { onGap: (gap) => gaps.push(gap) }, { name: "Zoë" });
  await expect.poll(() => player(client)?.kind).toBe("visitor");
  const { game } = client;
  client.setAxis("lean", 0.5);
  const expectGap = async (restarted: boolean, reloaded: boolean) => {
    await expect.poll(() => gaps).toMatchObject([{ restarted, reloaded }]);
    const { tick = NaN } = gaps.pop() ?? {};
    await expect.poll(() => client.time).toBeGreaterThan(tick + 5);
    const variables = () => Object.fromEntries(player(client)?.variables ?? []);
    await expect.poll(variables).toMatchObject({ name: "Zoë", lean: 0.5 });
    expect(client.game?.player).toBe(game?.player);
  };

  const file = join(folder, "game.yaml");
  writeFileSync(file, readFileSync(file, "utf8").replace("inputs: {", "inputs: { nod: axis,"));
  await expectGap(true, true);
  expect([game?.controls[0]?.name, client.game?.controls[0]?.name]).toEqual(["move", "nod"]);

  proxy.cut();
  proxy.mend();
  await expectGap(false, false);

  // A crash loses the last ticks, and the reload must not be among them.
  const { completeTick } = client;
  await expect.poll(() => reportOn(server.recording).ticks).toBeGreaterThan(completeTick);
  await server.kill();
  const flags = ["--port", new URL(server.url).port, "--record", join(folderOf(), "recording")];
  await launch("serve", "--resume", server.recording, ...flags);
  await expectGap(true, false);
});

test("a saved resume key takes up the same player, and a stale one gets a new player", async () => {
  const { url } = await startServer(zoo);
  const first = connect(url, {}, { name: "Zoë" });
  await expect.poll(() => first.resumeKey).not.toBe("");
  const options = { WebSocket, resumeKey: first.resumeKey, parameters: { name: "Ada" } };
  for (const name of ["Zoë", "Ada"]) {
    const client = new Client(url, {}, options);
    await expect.poll(() => client.samplePlayer()?.variables.get("name")).toBe(name);
    client.close();
    await expect.poll(() => first.closure?.reason).toBe("replaced");
    await expect.poll(async () => (await listRooms(url))[0]?.players).toBe(0);
  }
});

test("a server with a secret turns away a client without a token", async () => {
  const client = connect((await startServer(zoo, ...invitation().flags)).url);
  await expect.poll(() => client.closure?.reason).toBe("unauthorized");
});

test("a client that nobody updates still reports its end", async () => {
  const reasons: string[] = [];
  new Client("nowhere", { onClose: ({ reason }) => reasons.push(reason) }, { WebSocket });
  await expect.poll(() => reasons).toEqual(["bad_url"]);
});

test("a bad URL is reported like any other failure", () => {
  expect(connect("no such thing").closure?.reason).toBe("bad_url");
});
