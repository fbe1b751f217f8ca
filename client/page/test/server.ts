// The real `statecast` program, for tests. STATECAST names it; the default is `./run build`'s.
import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
const program = process.env.STATECAST ?? join(root, "build/bin/statecast");

/** A folder with these files, which lasts until the test ends. */
export function folderOf(files: Record<string, string | Uint8Array> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), "statecast-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The flags that give a server a secret, and a token for one join of it. */
export function invitation(): { flags: string[]; token: string } {
  const secret = randomBytes(32).toString("hex");
  const flags = ["--secret-file", join(folderOf({ secret }), "secret")];
  const token = execFileSync(program, ["token", "ada", ...flags], { encoding: "utf8" }).trim();
  return { flags, token };
}

export interface Server {
  /** "http://127.0.0.1:PORT" */
  readonly url: string;
  /** Its standard output so far. */
  output(): string;
  stop(): Promise<void>;
  /** Ends it with no chance to say goodbye. */
  kill(): void;
  /** Stops it, and gives what `statecast replay --json` says of its recording. */
  replay(): Promise<unknown>;
}

/** Serves and records a game until the test ends. */
export async function startServer(game: string, ...flags: string[]): Promise<Server> {
  const recording = join(folderOf(), "recording");
  const child = spawn(program, ["serve", game, "--port", "0", "--record", recording, ...flags]);
  const closed = once(child, "close");
  let output = "";
  let log = "";
  child.stdout.setEncoding("utf8").on("data", (text: string) => (output += text));
  child.stderr.setEncoding("utf8").on("data", (text: string) => (log += text));
  const stop = async () => {
    child.kill("SIGTERM");
    await closed;
  };
  onTestFinished(stop);

  const address = () => /http:\/\/[\d.]+:\d+(?=\D)/.exec(output)?.[0];
  await Promise.race([closed, expect.poll(address).toBeDefined()]);
  const url = address();
  if (url === undefined) throw new Error(`the server did not start:\n${log}`);

  const replay = async (): Promise<unknown> => {
    await stop();
    return JSON.parse(execFileSync(program, ["replay", recording, "--json"], { encoding: "utf8" }));
  };
  return { url, output: () => output, stop, kill: () => void child.kill("SIGKILL"), replay };
}
