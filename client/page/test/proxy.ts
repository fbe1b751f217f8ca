// A way to a server on this machine, which a test can slow down or break.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { PassThrough } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";

export interface Proxy {
  readonly url: string;
  /** Breaks every connection, and each new one until `mend`. */
  cut(): void;
  mend(): void;
  /** The connections that are open stay so, but the server's words no longer get through. */
  deafen(): void;
}

export interface Network {
  /** Milliseconds, on average. */
  readonly roundTrip: number;
  /** Milliseconds by which each one-way trip may be shorter or longer. */
  readonly jitter?: number;
  /** The part of the packets that is lost, in each direction. */
  readonly loss?: number;
}

/** Linux sends a lost segment again after the round trip plus this. */
const retransmitMilliseconds = 200;

/** Each chunk counts as a packet. As in TCP, a late packet holds back those behind it. */
function delayed({ roundTrip, jitter = 0, loss = 0 }: Network, seed: number): PassThrough {
  const random = () => (seed = (seed * 48_271) % 0x7fffffff) / 0x7fffffff;
  let delivered = Promise.resolve();
  const stream = new PassThrough({
    transform(chunk: Buffer, _encoding, next) {
      let delay = roundTrip / 2 + jitter * (2 * random() - 1);
      while (random() < loss) delay += roundTrip + retransmitMilliseconds;
      delivered = Promise.all([delivered, sleep(delay)]).then(() => void stream.push(chunk));
      next();
    },
    flush: (end) => void delivered.then(() => end()),
  });
  return stream;
}

/** It lasts until the test ends. */
export async function startProxy(serverUrl: string, network?: Network): Promise<Proxy> {
  const pairs = new Set<readonly [near: Socket, far: Socket]>();
  let isCut = false;
  const server = createServer({ noDelay: true }, (near) => {
    if (isCut) return void near.destroy();
    const far = connect({
      port: Number(new URL(serverUrl).port),
      host: "127.0.0.1",
      noDelay: true,
    });
    pairs.add([near, far]);
    const pass = (from: Socket, to: Socket, seed: number) => {
      from.on("error", () => to.destroy());
      (network ? from.pipe(delayed(network, seed)) : from).pipe(to);
    };
    pass(near, far, 12_345);
    pass(far, near, 67_890);
  }).listen(0, "127.0.0.1");
  const cut = () => {
    isCut = true;
    for (const socket of [...pairs].flat()) socket.destroy();
  };
  onTestFinished(() => {
    cut();
    server.close();
  });
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    cut,
    mend: () => void (isCut = false),
    deafen: () => pairs.forEach(([, far]) => far.unpipe().resume()),
  };
}
