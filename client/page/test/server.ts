// The real `statecast` program, for tests. STATECAST names it; the default is `./run build`'s.
import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import type { Status } from "../src/workbench/api/room";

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
  /** The page's, with the admin's token. */
  readonly link: string;
  /** Asks an admin's route of a room, main unless named, by POST if there is a body. */
  admin<Answer = Status>(path: string, body?: object, room?: string): Promise<Answer>;
  stop(): Promise<void>;
  /** Ends it with no chance to say goodbye. */
  kill(): Promise<void>;
}

export interface RecordingServer extends Server {
  readonly recording: string;
  /** Stops it, and gives what `statecast replay --json` says of its recording. */
  replay(): Promise<unknown>;
}

/** Runs the program with arguments that make it serve, until the test ends. */
export async function launch(...args: string[]): Promise<Server> {
  const child = spawn(program, args);
  const closed = once(child, "close");
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => (log += text));
  const end = async (signal: NodeJS.Signals) => {
    child.kill(signal);
    await closed;
  };
  onTestFinished(() => end("SIGTERM"));

  const greeting = new Promise<string[]>((resolve) => {
    let output = "";
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      const found = / on (http:\S+)\nInspect it (?:with the link in|on) (.+)\n/.exec(
        (output += text),
      );
      if (found) resolve(found.slice(1));
    });
  });
  const [url, given] = await Promise.race([closed.then(() => []), greeting]);
  if (!url || !given) throw new Error(`the server did not start:\n${log}`);
  const link = args.includes("--admin-token")
    ? given.replace("YOUR_TOKEN", args[args.indexOf("--admin-token") + 1] ?? "")
    : readFileSync(given, "utf8").trim();
  const token = link.slice(link.indexOf("=") + 1);

  const admin = async <Answer>(path: string, body?: object, room = "main") => {
    const reply = await fetch(`${url}/admin/rooms/${room}${path}`, {
      headers: { Authorization: `Bearer ${token}` },
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
    if (!reply.ok) throw new Error(await reply.text());
    return (await reply.json()) as Answer;
  };
  return { url, link, admin, stop: () => end("SIGTERM"), kill: () => end("SIGKILL") };
}

/** What `statecast replay --json` says of a recording, which may still be growing. */
export function reportOn(recording: string): { ticks: number } {
  const json = execFileSync(program, ["replay", recording, "--json"], { encoding: "utf8" });
  return JSON.parse(json) as { ticks: number };
}

/** Serves and records a game until the test ends. */
export async function startServer(game: string, ...flags: string[]): Promise<RecordingServer> {
  const data = folderOf();
  const recording = join(data, "recording");
  const files = ["--data", data, "--record", recording];
  const server = await launch("serve", game, "--port", "0", "--seed", "1", ...files, ...flags);
  const replay = async (): Promise<unknown> => {
    await server.stop();
    return reportOn(recording);
  };
  return { ...server, recording, replay };
}

/** Records a game with one bot, and plays that to clients until the test ends. */
export function startReplay(game: string, ticks: number, ...flags: string[]): Promise<Server> {
  const recording = join(folderOf(), "recording");
  execFileSync(program, [
    "simulate",
    game,
    "--ticks",
    `${ticks}`,
    "--bots",
    "1",
    "--record",
    recording,
  ]);
  return launch("replay", recording, "--serve", "--port", "0", ...flags);
}
