// What the C++ client was given, and what it said, in a real room: see tests/client/web.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../../page/test/server";
import type { Entity, Sample } from "../src";

const program = process.env.STATECAST_TRANSCRIPT ?? join(root, "build/tests/bin/client_transcript");

export const zoo = join(root, "client/web/test/zoo");

/** One frame of a game's loop. */
export interface Step {
  readonly now: number;
  readonly received: readonly number[][];
  readonly time: number;
  readonly calls: readonly [string, unknown][];
  readonly samples: readonly [Entity, Pick<Sample, "kind" | "layers"> & { variables: object }][];
}

export function transcribe(game: string, ticks: number, ...settings: string[]): Step[] {
  const text = execFileSync(program, [game, String(ticks), ...settings], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  return text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line) as Step);
}
