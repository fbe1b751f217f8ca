import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { Client, type ClientOptions, listRooms } from "../src";
import { Reason } from "./wire";
import { startNode } from "./nodes";

function connect(url: string, options: ClientOptions = {}): Client {
  const client = new Client(url, {}, { WebSocket, connectTimeout: 30, ...options });
  onTestFinished(() => client.close());
  return client;
}

async function endOf(url: string) {
  const client = connect(url);
  await expect.poll(() => client.closure).toBeDefined();
  return client.closure;
}

test("a client follows a redirect, and resumes at the other nodes before the one it lost", async () => {
  const heard: [string, unknown][] = [];
  const start = (name: string) => startNode((request) => heard.push([name, request]));
  const [door, owner, other] = await Promise.all([start("door"), start("owner"), start("other")]);
  door.answer = { redirect: owner.url, room: "r7" };
  owner.answer = { ticket: "t", room: "r7", nodes: [owner.url, other.url, "junk", other.url] };
  const roomParameters = { hard: true, at: { x: 1, y: 2, z: 3 }, unset: null };
  const client = connect(door.url, { room: "*", roomParameters, token: "secret" });
  expect(client.room).toBeUndefined();
  await expect.poll(() => client.game).toBeDefined();
  expect(client.room).toBe("r7");
  const join = { transport: "ws", token: "secret", room_parameters: { hard: true, at: [1, 2, 3] } };
  expect(heard.splice(0)).toEqual([
    ["door", { ...join, room: "*" }],
    ["owner", { ...join, room: "r7", redirected: true }],
  ]);

  owner.answer = other.answer;
  door.answer = { ticket: "t", room: "r7", nodes: [] };
  owner.sayGoodbye(Reason.Moved);
  await expect.poll(() => client.completeTick).toBe(20);
  const resume = { transport: "ws", resume_key: "key", room: "r7" };
  expect(heard).toEqual(["other", "owner", "door"].map((name) => [name, resume]));
});

test("a fifth redirect in a row is not followed", async () => {
  let requests = 0;
  const node = await startNode(() => requests++);
  node.answer = { redirect: node.url, room: "main" };
  expect([(await endOf(node.url))?.reason, requests]).toEqual(["unreachable", 5]);
});

test("a redirect from https to http is not followed", async () => {
  const answer = JSON.stringify({ redirect: "http://127.0.0.1:1", room: "main" });
  const asked = vi.spyOn(globalThis, "fetch");
  onTestFinished(() => asked.mockRestore());
  asked.mockImplementation(() => Promise.resolve(new Response(answer)));
  expect((await endOf("https://127.0.0.1:1"))?.reason).toBe("unreachable");
  expect(asked).toHaveBeenCalledOnce();
});

test.for([
  ["bad_parameters", "bad_parameters"],
  ["unavailable", "unreachable"],
])("the refusal %s ends a client with %s, and the server's words", async ([reason, ending]) => {
  const node = await startNode();
  node.answer = { reason, error: "because" };
  const closure = await endOf(node.url);
  expect([closure?.reason, closure?.message.endsWith("because")]).toEqual([ending, true]);
});

test("rooms are listed from beside the URL, and anything but a list is an error", async () => {
  const paths: unknown[] = [];
  const node = await startNode((path) => paths.push(path));
  const room = { name: "r7", players: 1, max_players: 4, parameters: { n: 2, at: [1, 2, 3] } };
  node.answer = { rooms: [room] };
  expect(await listRooms(`${node.url.replace("http", "ws")}/game/play`)).toEqual([
    { name: "r7", players: 1, maxPlayers: 4, parameters: { n: 2, at: { x: 1, y: 2, z: 3 } } },
  ]);
  expect(paths).toEqual(["/game/rooms"]);
  node.answer = { rooms: [room, null] };
  await expect(listRooms(node.url)).rejects.toThrow("has no rooms");
  await expect(listRooms("nowhere")).rejects.toThrow("bad URL");
});
