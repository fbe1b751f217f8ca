// A way to a server on this machine, which a test can break.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { onTestFinished } from "vitest";

export interface Proxy {
  readonly url: string;
  /** Breaks every connection, and each new one until `mend`. */
  cut(): void;
  mend(): void;
  /** The connections that are open stay so, but the server's words no longer get through. */
  deafen(): void;
}

/** It lasts until the test ends. */
export async function startProxy(serverUrl: string): Promise<Proxy> {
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
    near.on("error", () => far.destroy()).pipe(far);
    far.on("error", () => near.destroy()).pipe(near);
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
    deafen: () => pairs.forEach(([near, far]) => far.unpipe(near).resume()),
  };
}
