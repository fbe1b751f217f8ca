// The game's files as they were on the server's disk at one moment.
import { type Admin, ApiError } from "../api/admin";
import type { FileList, FileText, Problem } from "../api/files";
import { type Files, isYaml, SourceFile } from "../yaml/source_file";

export type Routes = Pick<Admin, "get" | "post">;

export interface Disk {
  readonly list: FileList;
  /** If files can be written: the YAML files, and any others that have problems. */
  readonly files: Files;
  /** The version of each file that was asked for, even if its text could not be read. */
  readonly versions: ReadonlyMap<string, string>;
}

export const errorsIn = (problems: readonly Problem[]) =>
  problems.filter(({ severity }) => severity === "error");

async function readText(routes: Routes, path: string): Promise<FileText | undefined> {
  try {
    return await routes.get<FileText>(`/files/text?path=${encodeURIComponent(path)}`);
  } catch (error) {
    // It has just been removed, or is not UTF-8.
    if (error instanceof ApiError && error.status < 500) return undefined;
    throw error;
  }
}

/** Fetches the listed texts that `known` lacks. If no text has changed, `files` stays the same. */
export async function readDisk(routes: Routes, list: FileList, known?: Disk): Promise<Disk> {
  const isWanted = (path: string) =>
    isYaml(path) || known?.files.has(path) === true || list.problems.some((p) => p.file === path);
  const wanted = list.read_only ? [] : list.files.filter(({ path }) => isWanted(path));
  const isCurrent = ({ path, version }: (typeof wanted)[0]) =>
    known?.versions.get(path) === version;
  if (wanted.length === known?.versions.size && wanted.every(isCurrent)) {
    return JSON.stringify(list) === JSON.stringify(known.list) ? known : { ...known, list };
  }
  const files = new Map<string, SourceFile>();
  const versions = new Map<string, string>();
  // One at a time, since the server queues only a few requests for files.
  for (const listed of wanted) {
    const { path } = listed;
    const read = isCurrent(listed) ? undefined : await readText(routes, path);
    const kept = isCurrent(listed) ? known?.files.get(path) : undefined;
    const file = read ? new SourceFile(path, read.text) : kept;
    if (file) files.set(path, file);
    versions.set(path, (read ?? listed).version);
  }
  return { list, files, versions };
}
