// What the native client was given, and what it said, in a real room: see tests/client/web.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../../page/test/server";
import type { Entity, Sample } from "../src";

const program = process.env.STATECAST_TRANSCRIPT ?? join(root, "build/tests/bin/client_transcript");

export const zoo = join(root, "client/web/test/zoo");

type PlainSample = Omit<Sample, "variables"> & { variables: object };

/** One frame of a game's loop. */
export interface Step {
  readonly now: number;
  readonly received: readonly number[][];
  readonly controls: readonly [name: string, x: number, z: number][];
  readonly sent: readonly number[][];
  readonly time: number;
  readonly calls: readonly [string, unknown][];
  readonly samples: readonly [Entity, PlainSample][];
  readonly player: PlainSample | null;
  readonly hash: number;
}

export const stepsOf = (transcript: string) =>
  transcript
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line) as Step);

export function transcribe(
  game: string,
  ticks: number,
  mode: "plain" | "predict",
  ...settings: string[]
): Step[] {
  const options = { encoding: "utf8", maxBuffer: 1 << 28 } as const;
  return stepsOf(execFileSync(program, [game, String(ticks), mode, ...settings], options));
}
