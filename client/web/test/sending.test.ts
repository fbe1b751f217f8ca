import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { Client, type Refusal, Session } from "../src";
import * as wire from "./wire";
import { drain, frameOf, joinVault, parse } from "./vault";

const listOf = <T>(length: number, item: (index: number) => T) =>
  Array.from({ length }, (_, index) => item(index));

test("parameters go in the Hello, each with its type", () => {
  const parameters = { age: 1.5, brave: true, name: "Zoë", home: { x: 1, y: 2, z: 3 } };
  const hello = drain(new Session({}, { parameters }))[0]?.hello();
  const sent = listOf(hello?.parametersLength() ?? 0, (i) => hello?.parameters(i));
  expect(
    sent.map(
      (each) =>
        each && [
          each.name(),
          wire.ArgumentType[each.type()],
          each.text() ?? listOf(each.numbersLength(), (i) => each.numbers(i)),
        ],
    ),
  ).toEqual([
    ["age", "Number", [1.5]],
    ["brave", "Bool", [1]],
    ["home", "Vector", [1, 2, 3]],
    ["name", "Text", "Zoë"],
  ]);
});

test("values that are null or undefined are left out", () => {
  const session = joinVault();
  session.send("chat", { text: null, loud: undefined, times: 0 });
  const message = drain(session).at(-1)?.message();
  expect([message?.argumentsLength(), message?.arguments_(0)?.name()]).toEqual([1, "times"]);
});

test("parameters that do not fit in a Hello end the session", () => {
  const session = new Session({}, { parameters: { name: "x".repeat(1024) } });
  expect(drain(session)).toEqual([]);
  expect(session.closure?.reason).toBe("bad_parameters");
});

test("angles, points and entities take their places among the numbers", () => {
  const session = joinVault();
  expect([
    session.setAngle("aim", -90),
    session.setPoint("cursor", { x: -1.2345678, y: NaN, z: 1e12 }),
    session.setEntity("target", 2 ** 32 - 2),
    session.setAngle("cursor", 1),
  ]).toEqual([true, true, true, false]);
  const input = drain(session)[0]?.input();
  expect([...(input?.numbersArray() ?? [])]).toEqual([270_000, -1235, 0, 20_000_000, -2]);
});

test("messages go in order after the input, from the first frame until the close", () => {
  expect(new Session().send("early")).toBe(false);
  const session = joinVault();
  expect([session.send("one"), session.send("two", { loud: true })]).toEqual([true, true]);
  expect(drain(session).map((each) => each.message()?.name())).toEqual([undefined, "one", "two"]);
  session.close();
  expect(session.send("late")).toBe(false);
});

test("refusals, the server's and the client's own, fire in the next update", () => {
  const refusals: Refusal[] = [];
  const session = joinVault({ onRefusal: (refusal) => refusals.push(refusal) });
  session.receive(frameOf(500, { refusals: [["shout", "too often"]] }), 0);
  session.send("essay", { text: "x".repeat(1024) });
  for (let i = 0; i <= 64; i++) session.send(`note ${i}`);
  expect(refusals).toEqual([]);
  session.advanceTo(0);
  expect(refusals.map(({ name, reason }) => `${name}: ${reason}`)).toEqual([
    "shout: too often",
    "essay: not sent: at most 1024 bytes fit in a message",
    "note 64: not sent: at most 64 messages may be waiting",
  ]);
  expect(drain(session).filter((each) => each.message()).length).toBe(64);
});

test("refusals come after the timeline's callbacks, are cut short, and cannot pile up", () => {
  const calls: string[] = [];
  const session = joinVault(
    { onEnter: () => calls.push("enter"), onRefusal: ({ reason }) => calls.push(reason) },
    { refusals: [["shout", "é".repeat(600)]] },
  );
  session.advanceTo(10);
  expect(calls).toEqual(["enter", "é".repeat(512)]);

  const flood = frameOf(11, { refusals: Array.from({ length: 1024 }, () => ["a", "b"]) });
  for (let i = 0; i < 64; i++) session.receive(flood, 0);
  expect(session.closure).toBeUndefined();
  session.receive(frameOf(11, { refusals: [["a", "b"]] }), 0);
  expect(session.closure?.reason).toBe("bad_frame");
});

test("a client trades its token for a ticket, and leaves with its last message and a close frame", async () => {
  const requests: unknown[] = [];
  const http = createServer((request, reply) => {
    void json(request).then((body) => {
      requests.push([request.method, request.url, body]);
      reply.end('{"ticket": "stub"}');
    });
  }).listen(0, "127.0.0.1");
  const server = new WebSocketServer({ server: http });
  onTestFinished(() => void http.close());
  await once(http, "listening");
  const url = `ws://127.0.0.1:${(http.address() as AddressInfo).port}/vault/play`;
  const client = new Client(url, {}, { WebSocket, token: "signed" });
  const [socket] = (await once(server, "connection")) as [WebSocket];
  const [hello] = (await once(socket, "message")) as [Buffer];
  expect(requests).toEqual([["POST", "/vault/join", { token: "signed", transport: "ws" }]]);
  expect(parse(hello).hello()?.ticket()).toBe("stub");
  const names: unknown[] = [];
  socket.on("message", (bytes: Buffer) => names.push(parse(bytes).message()?.name()));
  socket.send(frameOf(10));
  await expect.poll(() => client.game).toBeDefined();

  client.send("farewell");
  client.close();
  expect((await once(socket, "close"))[0]).toBe(1000);
  expect(names.at(-1)).toBe("farewell");
});
