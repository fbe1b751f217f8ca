// One version of one file: its text, and its tree if it is YAML.
import type { Place } from "../api/kinds";
import { EditError } from "./edit_error";
import { offsetOf, positionOf, withBreaksOf } from "./lines";
import {
  type Address,
  contains,
  descendants,
  type Entry,
  pairOf,
  parseTree,
  type Range,
  YamlSyntaxError,
} from "./syntax_tree";

export const isYaml = (path: string) => /\.ya?ml$/i.test(path);

export const describePlace = ({ file, line }: Place) => (line > 0 ? `${file}:${line}` : file);

/** Files by their paths. */
export type Files = ReadonlyMap<string, SourceFile>;

export const withFiles = (files: Files, ...changed: SourceFile[]): Files =>
  new Map([...files, ...changed.map((file) => [file.path, file] as const)]);

/** It never changes: an edit gives a new SourceFile. */
export class SourceFile {
  private parsed: Entry | EditError | undefined;
  private originals: Set<Entry> | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
  ) {}

  /** The tree, or why there is none. */
  get tree(): Entry | EditError {
    return (this.parsed ??= this.parse());
  }

  get root(): Entry {
    if (this.tree instanceof EditError) throw this.tree;
    return this.tree;
  }

  /** `text` may have line feeds, which become the kind of line break that the file has there. */
  splice({ start, end }: Range, text: string): SourceFile {
    const inserted = withBreaksOf(this.text, start, text);
    return new SourceFile(this.path, this.text.slice(0, start) + inserted + this.text.slice(end));
  }

  insert(offset: number, text: string): SourceFile {
    return this.splice({ start: offset, end: offset }, text);
  }

  offsetOf(place: Place): number {
    return offsetOf(this.text, place);
  }

  placeOf(offset: number): Place {
    return { file: this.path, ...positionOf(this.text, offset) };
  }

  /** The innermost entry at an offset. */
  entryAt(offset: number, within = this.root): Entry {
    const child = within.children.find((entry) => contains(entry, offset));
    return child ? this.entryAt(offset, child) : within;
  }

  /** The entry at an address, to be edited. It refuses one that is also used somewhere else. */
  find(address: Address): Entry | undefined {
    let entry: Entry | undefined = this.root;
    for (const step of address) {
      if (entry === undefined) break;
      this.assertUnshared(entry);
      const parent: Entry = entry;
      entry = typeof step === "number" ? parent.children[step] : pairOf(parent, step);
      if (entry && entry.parent !== parent) throw this.sharingError(entry);
    }
    return entry;
  }

  get(address: Address): Entry {
    const entry = this.find(address);
    if (!entry) throw new EditError(`${this.path} no longer has "${address.join(": ")}".`);
    return entry;
  }

  /** Refuses an entry whose value is an alias, or has aliases. */
  assertUnshared(entry: Entry): void {
    if (entry.original) throw this.sharingError(entry.original);
    if (this.aliased.has(entry)) throw this.sharingError(entry);
  }

  /** Refuses an entry that some alias needs, or needs a part of. */
  assertRemovable(entry: Entry): void {
    const needed = descendants(entry).find((inner) => this.aliased.has(inner));
    if (needed) throw this.sharingError(needed);
  }

  private get aliased(): Set<Entry> {
    return (this.originals ??= new Set(descendants(this.root).flatMap((e) => e.original ?? [])));
  }

  private sharingError(entry: Entry): EditError {
    const place = describePlace(this.placeOf(entry.start));
    return new EditError(`A YAML alias shares what is at ${place}, so edit the source instead.`);
  }

  private parse(): Entry | EditError {
    if (!isYaml(this.path)) return new EditError(`${this.path} is not YAML.`);
    try {
      return parseTree(this.text);
    } catch (error) {
      if (!(error instanceof YamlSyntaxError)) throw error;
      const place = describePlace(this.placeOf(error.offset));
      return new EditError(`The workbench cannot edit the YAML at ${place}: ${error.message}.`);
    }
  }
}
