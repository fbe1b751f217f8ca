// The game's files, as the routes under `/admin/files` give and take them.
import type { Place } from "./kinds";

export interface Problem extends Place {
  readonly severity: "error" | "warning";
  readonly message: string;
  /** Where each key and each value around it starts, from the innermost. */
  readonly within: readonly (readonly [line: number, column: number])[];
}

/** `GET /admin/files` */
export interface FileList {
  /** Empty if files can be written. Otherwise why not, such as that `--watch` was not given. */
  readonly read_only: string;
  /** The game's text files, as they are on disk. Any that are outside its folder are left out. */
  readonly files: readonly {
    readonly path: string;
    /** A hash of its bytes. */
    readonly version: string;
    /** Empty if it can be written. Otherwise why not, such as that it is SCXML. */
    readonly read_only: string;
  }[];
  /** What `statecast check` says of them. */
  readonly problems: readonly Problem[];
}

/** `GET /admin/files/text?path=PATH`. The text keeps its byte order mark and its line endings. */
export interface FileText {
  readonly path: string;
  readonly version: string;
  readonly text: string;
}

/** A state has another path now. What is inside it goes with it. */
export interface Rename {
  /** Where the state was written before the change: the place of its key. */
  readonly place: Place;
  /** Where it is written after the change. */
  readonly new_place: Place;
}

/**
 * The body of `POST /admin/files/write`, which answers with a `FileList`. Each `version` is the one
 * that the text was made from. If any file has changed since, none is written, and the status is 409.
 * A text may have errors, but if it names a file that the game has not used, the status is 403.
 */
export interface Write {
  readonly files: readonly FileText[];
  readonly renames?: readonly Rename[];
}

/** The body of `POST /admin/files/check`: texts that stand in for those files. Nothing is written. */
export interface Draft {
  readonly files: readonly Pick<FileText, "path" | "text">[];
}

/** A place where a file names a state, as in `to`, `initial`, `in(…)` or `done.state.…`. */
export interface Reference extends Place {
  /** As it is written from there on: "Chase", or "Fight/Chase". */
  readonly text: string;
  /** Just past the end of `text`, whose line breaks are given as LF. */
  readonly end: Place;
  /** What `text` says, without quotes and escapes. */
  readonly path: string;
  /** Where the state that it means is written. A file that several kinds use may mean several. */
  readonly target: Place;
  /** As in `in(other.Dead)`, it is a bare name, and means each state of that name in any kind. */
  readonly any_kind: boolean;
}

export interface CheckResult {
  readonly problems: readonly Problem[];
  /** Empty if there are errors. */
  readonly references: readonly Reference[];
}

/** `GET /admin/files/names?kind=KIND`: what that kind's expressions may use. */
export interface Names {
  readonly names: readonly {
    /** "health", "target.visible", "room.round", "min" */
    readonly name: string;
    readonly role: "variable" | "constant" | "function" | "builtin";
    /** Its type or its value, in a few words. */
    readonly detail: string;
  }[];
  readonly events: readonly string[];
}
