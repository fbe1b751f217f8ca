// Keeps every reference to a state meaning that state through a change, or takes it away with it.
import type { Reference } from "../api/files";
import type { Place } from "../api/kinds";
import type { Change } from "./change";
import { EditError } from "./edit_error";
import { findMention, type Mention, rewriteMentions } from "./mentions";
import { endsOf, isStateAddress, joinPath, namesIn, Outline, type StateSource } from "./outline";
import { describePlace, type Files, type SourceFile, withFiles } from "./source_file";
import { type Address, contains, type Entry, itemsOf, pairOf } from "./syntax_tree";
import { removeItem } from "./transition_edits";

const startsWith = (address: Address, prefix: Address) =>
  prefix.every((step, i) => address[i] === step);

function parsed(files: Files, place: Place): SourceFile | undefined {
  const file = files.get(place.file);
  return file?.tree instanceof EditError ? undefined : file;
}

/** Where an entry will be after a change. Undefined if it goes with a state that is deleted. */
function addressAfter({ moves, file }: Change, path: string, address: Address) {
  if (!moves || path !== file.path || !startsWith(address, moves.from)) return address;
  return moves.to && [...moves.to, ...address.slice(moves.from.length)];
}

/** Which file names which state, in words that do not depend on lines. */
function meaningOf(files: Files, reference: Reference, change?: Change): string {
  const { target } = reference;
  const file = parsed(files, target);
  const address = file?.entryAt(file.offsetOf(target)).address;
  const after = address && change ? addressAfter(change, target.file, address) : address;
  return JSON.stringify([reference.file, target.file, after ?? [target.line, target.column]]);
}

/** The references that must outlast a change, each with what it must mean afterwards. */
export type Expectations = readonly { readonly reference: Reference; readonly meaning: string }[];

/** Compares them with what the compiler finds in the edited files. */
export function verifyReferences(
  expected: Expectations,
  files: Files,
  found: readonly Reference[],
) {
  const counts = new Map<string, number>();
  for (const meaning of found.map((reference) => meaningOf(files, reference))) {
    counts.set(meaning, (counts.get(meaning) ?? 0) + 1);
  }
  for (const { reference, meaning } of expected) {
    const left = counts.get(meaning) ?? 0;
    counts.set(meaning, left - 1);
    if (left > 0) continue;
    throw new EditError(
      `"${reference.path}" in ${reference.file} would no longer mean the state at ${describePlace(reference.target)}.`,
    );
  }
}

/** The transition or the state whose `to`, `choose` or `initial` an entry is in, and that pair. */
function roleOf(entry: Entry): { pair: Entry; holder: Entry } | undefined {
  for (const pair of [entry, entry.parent]) {
    const holder = pair?.parent;
    if (!pair || !holder) continue;
    const key = pair.key?.text;
    if (key === "initial" && isStateAddress(holder.address)) return { pair, holder };
    const list = holder.key ? holder : holder.parent;
    const isTransition =
      list?.key?.text === "transitions" && isStateAddress(list.address.slice(0, -1));
    if (isTransition && (key === "to" || key === "choose")) return { pair, holder };
  }
  return undefined;
}

/** Where one use of a file reads a reference, and the state that it finds, after the change. */
interface Use {
  readonly outline: Outline;
  readonly scope: string;
  readonly target: string;
}

class ReferenceKeeper {
  /** Each behaviour before and after the change. Any of them may include the file that changes. */
  private readonly machines: readonly { before: Outline; after: Outline }[];

  constructor(
    private readonly files: Files,
    private readonly change: Change,
  ) {
    const edited = withFiles(files, change.apply(change.file));
    this.machines = [...files.values()]
      .filter(({ tree }) => !(tree instanceof EditError) && pairOf(tree, "behaviour"))
      .map(({ path }) => ({ before: new Outline(files, path), after: new Outline(edited, path) }))
      .filter(({ before }) => before.paths.has(change.file.path));
  }

  /** The entries to remove, because they lead to a deleted state or start in one that has left. */
  obsoleteEntries(file: SourceFile, references: readonly Reference[]): Entry[] {
    const lost = references.flatMap((reference) => {
      const entry = file.entryAt(file.offsetOf(reference));
      const role = roleOf(entry);
      if (!role) return [];
      const hasLeft =
        role.pair.key?.text === "initial" && this.leaves(file, reference, role.holder);
      return this.isDeleted(reference.target) || hasLeft ? { entry, ...role } : [];
    });
    const entries = lost.map(({ entry, pair, holder }) => {
      const named = pair.key?.text === "choose" ? pair.children : itemsOf(pair);
      if (lost.filter((other) => other.pair === pair).length < named.length) return entry;
      return pair.key?.text === "initial" ? pair : holder;
    });
    return [...new Set(entries)];
  }

  /** In a file that is used more than once, a name of the deleted state may also mean another. */
  assertDeletedForAll(references: readonly Reference[]): void {
    const lost = references.filter(({ target }) => this.isDeleted(target));
    const shared = references.find(
      (one) =>
        !lost.includes(one) &&
        lost.some(({ line, column }) => line === one.line && column === one.column),
    );
    if (!shared) return;
    throw new EditError(
      `"${shared.path}" at ${describePlace(shared)} also means the state at ${describePlace(shared.target)}.`,
    );
  }

  isDeleted(target: Place): boolean {
    const file = parsed(this.files, target);
    if (!file || this.change.moves?.to) return false;
    return !addressAfter(this.change, file.path, file.entryAt(file.offsetOf(target)).address);
  }

  /** The path to write for a reference. It is no shorter than before, and longer only if need be. */
  pathAfter(file: SourceFile, reference: Reference): string {
    const uses = this.usesOf(file, reference);
    const ends = endsOf(uses[0]?.target ?? reference.path);
    if (reference.any_kind) return ends[0] ?? reference.path;
    const works = (path: string) =>
      uses.every(({ outline, scope, target }) => outline.resolve(path, scope) === target);
    const length = Math.min(reference.path.split("/").length, ends.length);
    const path = [reference.path, ...ends.slice(length - 1), ...ends].find(works);
    if (path !== undefined) return path;
    throw new EditError(
      `"${reference.path}" at ${describePlace(reference)} would have no name for its state.`,
    );
  }

  private leaves(file: SourceFile, reference: Reference, holder: Entry): boolean {
    return this.usesOf(file, reference).some(({ outline, scope, target }) => {
      const parent = pairOf(holder, "history") ? outline.state(scope).parent?.path : scope;
      return parent !== "" && !target.startsWith(`${parent ?? ""}/`);
    });
  }

  private usesOf(file: SourceFile, reference: Reference): Use[] {
    const offset = file.offsetOf(reference);
    const { carries } = this.change;
    const isCarried = file === this.change.file && carries && contains(carries.range, offset);
    let holder = file.entryAt(offset);
    while (holder.parent && !isStateAddress(holder.address)) holder = holder.parent;
    const targetFile = parsed(this.files, reference.target);
    const targetEntry = targetFile?.entryAt(targetFile.offsetOf(reference.target));

    return this.machines.flatMap(({ before, after }) => {
      const states = [...before.states.values()];
      const targets = states.filter(({ entry }) => entry === targetEntry);
      const owners = states.filter(({ bodies }) => bodies.some(({ entry }) => entry === holder));
      const usesIn = (scopes: (StateSource | undefined)[]) =>
        scopes.flatMap((scope) => {
          const found = scope && before.resolve(reference.path, scope.path);
          const target = targets.find(({ path }) => path === found);
          if (!scope || !target) return [];
          const scopeAfter = isCarried ? this.pathAt(scope, carries.to) : this.pathOf(scope);
          // An included state goes with the state that includes it.
          if (!after.states.has(scopeAfter)) return [];
          return { outline: after, scope: scopeAfter, target: this.pathOf(target) };
        });
      // Animators and other entities name a state from the top of its machine. A definition is read
      // wherever it is used, and the compiler will say if the target's parent is a wrong guess.
      const isOwn = owners.length > 0 && findMention(file, reference).owner === "";
      const uses = usesIn(isOwn ? owners : [states[0]]);
      return uses.length > 0 ? uses : usesIn(targets.map(({ parent }) => parent));
    });
  }

  /** The path of what will be at an address, in the same use of the changed file as `state`. */
  private pathAt(state: StateSource, address: Address): string {
    const { root } = this.change.file;
    let host = state;
    while (host.parent && !host.bodies.some(({ entry }) => entry === root)) host = host.parent;
    return joinPath(host.path, ...namesIn(address));
  }

  private pathOf(state: StateSource): string {
    const { moves, file } = this.change;
    if (moves?.to && state.entry === file.find(moves.from)) return this.pathAt(state, moves.to);
    return state.parent ? joinPath(this.pathOf(state.parent), state.entry.key?.text ?? "") : "";
  }
}

const isDropped = ({ file, drops = [] }: Change, reference: Reference) =>
  reference.file === file.path && drops.some((range) => contains(range, file.offsetOf(reference)));

/** What the references must mean after a change that leaves them as they are written. */
export function expectReferences(files: Files, change: Change, references: readonly Reference[]) {
  return references
    .filter((reference) => !isDropped(change, reference))
    .map((reference) => ({ reference, meaning: meaningOf(files, reference, change) }));
}

/** Prepares the files for a change to their structure, which is left for the caller to apply. */
export function keepReferences(files: Files, change: Change, references: readonly Reference[]) {
  const keeper = new ReferenceKeeper(files, change);
  const kept = references.filter((reference) => !parsed(files, reference));
  const prepared = [...files.values()].map((file) => {
    const own = references.filter(
      (reference) => parsed(files, reference) === file && !isDropped(change, reference),
    );
    keeper.assertDeletedForAll(own);
    const obsolete = keeper.obsoleteEntries(file, own);
    const paths = new Map<number, [Mention, string]>();
    for (const reference of own) {
      const offset = file.offsetOf(reference);
      if (obsolete.some((entry) => contains(entry, offset))) continue;
      if (keeper.isDeleted(reference.target)) {
        throw new EditError(`"${reference.path}" is still used at ${describePlace(reference)}.`);
      }
      kept.push(reference);
      const path = keeper.pathAfter(file, reference);
      if (path !== reference.path) paths.set(offset, [findMention(file, reference), path]);
    }
    // The last goes first, so that the indices of the others still hold.
    return obsolete
      .sort((one, two) => two.start - one.start)
      .reduce(
        (edited, { address }) => removeItem(edited, address),
        rewriteMentions(file, [...paths.values()]),
      );
  });
  return { files: withFiles(files, ...prepared), expected: expectReferences(files, change, kept) };
}
