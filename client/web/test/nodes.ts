// Mock nodes of a cluster, which answer as a test tells them to and play the vault.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { WebSocketServer } from "ws";
import type { Reason } from "./wire";
import { frameOf, keeper, parse } from "./vault";

export interface Node {
  readonly url: string;
  /** To every request. With a `reason`, it is a refusal. */
  answer: object;
  sayGoodbye(reason: Reason): void;
}

/** Hears the body of each request, or its path if it has none. */
export type Listener = (request: unknown) => void;

/** It lasts until the test ends. */
export async function startNode(hear: Listener = () => undefined): Promise<Node> {
  const server = createServer((request, reply) => {
    void (request.method === "POST" ? json(request) : Promise.resolve(request.url)).then((body) => {
      hear(body);
      reply.writeHead("reason" in node.answer ? 503 : 200).end(JSON.stringify(node.answer));
    });
  }).listen(0, "127.0.0.1");
  const sockets = new WebSocketServer({ server }).on("connection", (socket) => {
    socket.once("message", (hello: Buffer) => {
      const first = { manifest: { resumeKey: "key" }, enters: [keeper] };
      const resumes = parse(hello).hello()?.resumeKey();
      socket.send(resumes ? frameOf(20, { ...first, gapFrom: 11 }) : frameOf(10, first));
    });
  });
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  await once(server, "listening");
  const node: Node = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    answer: { reason: "unavailable", error: "not now" },
    sayGoodbye: (goodbye) => sockets.clients.forEach((each) => each.send(frameOf(11, { goodbye }))),
  };
  return node;
}
