import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { root, startServer } from "../../page/test/server";

const run = promisify(execFile);

test("the manual's program runs in plain Node, on the built package", async () => {
  const cwd = join(root, "client");
  await run("npm", ["run", "build", "--workspace", "web"], { cwd });
  const program =
    /```js\n(.*?)```/s.exec(readFileSync(join(root, "docs/web.md"), "utf8"))?.[1] ?? "";
  const { url } = await startServer(join(root, "examples/keep"));
  const flags = ["--input-type=module", "--eval", program, "join.js", url];
  const { stdout } = await run(process.execPath, flags, { cwd, timeout: 60_000 });
  expect(stdout).toMatch(/player \d+ is in Walk\n.*left the game\n$/s);
});
