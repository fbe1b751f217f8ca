// Checks edits with the server, writes them, and undoes them. It never writes over another's change.
import { ApiError } from "../api/admin";
import type { CheckResult, Draft, FileList, Reference, Rename, Write } from "../api/files";
import { Store } from "../session/store";
import type { Edited } from "../yaml/edit";
import { EditError } from "../yaml/edit_error";
import { verifyReferences } from "../yaml/references";
import { type Files, type SourceFile, withFiles } from "../yaml/source_file";
import { type Disk, errorsIn, readDisk, type Routes } from "./disk";

/** Works an edit out, or throws an EditError. The references are unknown if the files have errors. */
export type Proposal = (files: Files, references: readonly Reference[] | undefined) => Edited;

/** What one edit did to the files. */
export interface Step {
  /** "Rename Chase to Hunt" */
  readonly label: string;
  readonly before: readonly SourceFile[];
  readonly after: readonly SourceFile[];
  readonly renames: readonly Rename[];
  /** The files had errors before it, so undoing it may bring errors back. */
  readonly wasBroken: boolean;
}

interface SessionState {
  readonly disk: Disk | undefined;
  readonly done: readonly Step[];
  readonly undone: readonly Step[];
}

/** How many edits can be undone. */
const historyLength = 100;

const changedElsewhere = "The files were changed meanwhile, so nothing was written.";

const changedFiles = (before: Files, after: Files) =>
  [...after.values()].filter(({ path, text }) => before.get(path)?.text !== text);

const reversed = (step: Step): Step => ({
  ...step,
  before: step.after,
  after: step.before,
  renames: step.renames.map(({ place, new_place }) => ({ place: new_place, new_place: place })),
});

export class EditSession extends Store<SessionState> {
  /** What the compiler found in one version of the files. */
  private checked: { files: Files; references: readonly Reference[] } | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly routes: Routes) {
    super({ disk: undefined, done: [], undone: [] });
  }

  refresh(): Promise<Disk> {
    return this.enqueue(() => this.read());
  }

  /** What the compiler says of `edited`, which was made from `files`. Nothing is written. */
  check(files: Files, edited: Files): Promise<CheckResult> {
    const texts = changedFiles(files, edited).map(({ path, text }) => ({ path, text }));
    return this.routes.post("/files/check", { files: texts } satisfies Draft);
  }

  /**
   * Makes an edit to the files as they were in `seen`, and gives what it did, if anything. While the
   * files have errors it writes any text, since mending one error can bring others to light.
   */
  edit(label: string, seen: Files, propose: Proposal): Promise<Step | undefined> {
    return this.enqueue(async () => {
      const references = await this.referencesIn(seen);
      const disk = await this.read();
      if (disk.files !== seen) throw new EditError(changedElsewhere);
      const { files, renames, expected } = propose(seen, references);
      const after = changedFiles(seen, files);
      if (after.length === 0) return undefined;
      const before = after.flatMap(({ path }) => seen.get(path) ?? []);
      const wasBroken = references === undefined;
      const result = wasBroken ? undefined : await this.check(seen, files);
      if (result) {
        assertNoErrors(result);
        verifyReferences(expected, files, result.references);
      }

      const step = { label, before, after, renames, wasBroken };
      await this.write(disk, step);
      const now = this.state.disk?.files;
      if (result && now && changedFiles(files, now).length === 0) {
        this.checked = { files: now, references: result.references };
      }
      this.update({
        done: [...this.state.done, step].slice(-historyLength),
        undone: [],
      });
      return step;
    });
  }

  undo(): Promise<Step | undefined> {
    return this.enqueue(async () => {
      const { done, undone } = this.state;
      const step = done.at(-1);
      if (!step) return undefined;
      await this.restore(reversed(step));
      this.update({ done: done.slice(0, -1), undone: [...undone, step] });
      return reversed(step);
    });
  }

  redo(): Promise<Step | undefined> {
    return this.enqueue(async () => {
      const { done, undone } = this.state;
      const step = undone.at(-1);
      if (!step) return undefined;
      await this.restore(step);
      this.update({ done: [...done, step], undone: undone.slice(0, -1) });
      return step;
    });
  }

  /** One task runs at a time, so a list that was read before a write is never applied after it. */
  private enqueue<T>(task: () => Promise<T>): Promise<T> {
    const result = this.queue.then(task);
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async read(): Promise<Disk> {
    const list = await this.routes.get<FileList>("/files");
    const disk = await readDisk(this.routes, list, this.state.disk);
    this.update({ disk });
    return disk;
  }

  private async referencesIn(files: Files): Promise<readonly Reference[] | undefined> {
    if (this.checked?.files !== files) {
      const { problems, references } = await this.check(files, files);
      this.checked = errorsIn(problems).length === 0 ? { files, references } : undefined;
    }
    return this.checked?.references;
  }

  private async restore(step: Step): Promise<void> {
    const disk = await this.read();
    const [changed] = changedFiles(disk.files, withFiles(disk.files, ...step.before));
    if (changed) {
      throw new EditError(
        `${changed.path} has been changed in another editor since "${step.label}".`,
      );
    }
    // Other files may have come to depend on the edit.
    if (!step.wasBroken && errorsIn(disk.list.problems).length === 0) {
      assertNoErrors(await this.check(disk.files, withFiles(disk.files, ...step.after)));
    }
    await this.write(disk, step);
  }

  private async write(disk: Disk, { after, renames }: Step): Promise<void> {
    const files = after.map(({ path, text }) => {
      return { path, text, version: disk.versions.get(path) ?? "" };
    });
    const written = await this.routes
      .post<FileList>("/files/write", { files, renames } satisfies Write)
      .catch(async (error: unknown) => {
        if (!(error instanceof ApiError) || error.status !== 409) throw error;
        await this.read();
        throw new EditError(changedElsewhere);
      });
    // The edit is made, even if its result cannot be read back. The next refresh will do that.
    this.update({ disk: await readDisk(this.routes, written, disk).catch(() => disk) });
  }
}

function assertNoErrors({ problems }: CheckResult): void {
  const [error] = errorsIn(problems);
  if (error) throw new EditError(`It would be an error in ${error.file}: ${error.message}`);
}
