// Edits a served game as the workbench does, but with no browser.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ApiError } from "../src/workbench/api/admin";
import type { Routes } from "../src/workbench/editor/disk";
import { proposalOf } from "../src/workbench/editor/forms";
import { EditSession } from "../src/workbench/editor/session";
import type { Edit } from "../src/workbench/yaml/edit";
import { startServer } from "./server";

export type Texts = Record<string, string>;

/** The YAML files at the top of a folder. */
export function textsIn(folder: string): Texts {
  const names = readdirSync(folder).filter((name) => name.endsWith(".yaml"));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

/** As Windows' editors may save it. */
export const withCrlf = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

/** Serves a folder with `--watch` until the test ends. */
export async function startEditing(folder: string) {
  const { url, link } = await startServer(folder, "--watch");
  const headers = { Authorization: `Bearer ${link.slice(link.indexOf("=") + 1)}` };
  const request = async <Answer>(path: string, options: RequestInit) => {
    const reply = await fetch(`${url}/admin${path}`, { ...options, headers });
    if (!reply.ok) throw new ApiError(reply.status, await reply.text());
    return (await reply.json()) as Answer;
  };
  const routes: Routes = {
    get: (path) => request(path, {}),
    post: (path, body) => request(path, { method: "POST", body: JSON.stringify(body) }),
  };
  const session = new EditSession(routes);
  const edit = async (behaviourFile: string, asked: Edit) =>
    session.edit(asked.type, (await session.refresh()).files, proposalOf(behaviourFile, asked));
  return { routes, session, edit };
}
