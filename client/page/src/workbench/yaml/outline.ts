// A behaviour's states and transitions as its files have them, through every `include`.
import { lastName } from "../words";
import { EditError } from "./edit_error";
import type { Files, SourceFile } from "./source_file";
import { type Address, type Entry, itemsOf, pairOf, pairsOf } from "./syntax_tree";

/** An entry, and the file that it is in. */
export interface Source {
  readonly file: SourceFile;
  readonly entry: Entry;
}

export interface StateSource extends Source {
  readonly path: string;
  readonly parent: StateSource | undefined;
  /** The maps that give it its contents: its own entry, and then each file that it includes. */
  readonly bodies: readonly Source[];
  readonly transitions: readonly Source[];
}

export const joinPath = (...names: string[]) => names.filter((name) => name !== "").join("/");

export const parentPath = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const isWithin = (path: string, ancestor: string) =>
  ancestor === "" || path === ancestor || path.startsWith(`${ancestor}/`);

/** "Alive/Fight#2" gives "Alive/Fight" and 2. A state's name may have a "#" too. */
export function splitTransitionId(id: string): { path: string; index: number } {
  const mark = id.lastIndexOf("#");
  return { path: id.slice(0, mark), index: Number(id.slice(mark + 1)) };
}

/** Whether an address leads through `states` alone, and so to a state or to the file itself. */
export const isStateAddress = (address: Address) =>
  address.length % 2 === 0 && address.every((step, i) => i % 2 === 1 || step === "states");

/** The names of the states that an address leads through. */
export const namesIn = (address: Address) => address.filter((_, i) => i % 2 === 1).map(String);

/** A file is named by its path from the file that names it. */
function resolveFile(from: string, relative: string): string {
  const parts = from.split("/").slice(0, -1);
  for (const part of relative.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/** The compiler takes fewer. It bounds the work on a file whose aliases multiply its states. */
const mostStates = 20_000;

export class Outline {
  /** By path, parents first. It is empty unless the behaviour's file is YAML. */
  readonly states = new Map<string, StateSource>();
  /** Every file that it names, even those that are missing or are not YAML. */
  readonly paths = new Set<string>();
  private readonly pathsByName = new Map<string, string[]>();

  constructor(
    private readonly files: Files,
    readonly rootFile: string,
  ) {
    const root = this.open(rootFile);
    if (root) this.add("", undefined, root, [rootFile]);
  }

  state(path: string): StateSource {
    const state = this.states.get(path);
    if (state) return state;
    const tree = this.files.get(this.rootFile)?.tree;
    throw tree instanceof EditError ? tree : new EditError(`The files have no state "${path}".`);
  }

  findTransition(id: string): Source | undefined {
    const { path, index } = splitTransitionId(id);
    return this.states.get(path)?.transitions[index];
  }

  transition(id: string): Source {
    const transition = this.findTransition(id);
    if (!transition) throw new EditError("The files no longer have that transition.");
    return transition;
  }

  /** The path that a name means in a state, as the compiler finds it: the nearest match wins. */
  resolve(name: string, scope: string): string | undefined {
    const namesakes = this.pathsByName.get(lastName(name)) ?? [];
    for (let state = this.states.get(scope); state; state = state.parent) {
      const { path: within } = state;
      if (this.states.has(joinPath(within, name))) return joinPath(within, name);
      const matches = namesakes.filter(
        (path) => path !== within && isWithin(path, within) && path.endsWith(`/${name}`),
      );
      if (matches.length > 0) return matches.length === 1 ? matches[0] : undefined;
    }
    return undefined;
  }

  /** The shortest end of a path that means that state in `scope`. */
  findName(path: string, scope: string): string | undefined {
    return endsOf(path).find((end) => this.resolve(end, scope) === path);
  }

  nameOf(path: string, scope: string): string {
    const name = this.findName(path, scope);
    if (name !== undefined) return name;
    throw new EditError(`"${path}" cannot be named from "${scope}": a nearer namesake hides it.`);
  }

  private open(path: string): Source | undefined {
    this.paths.add(path);
    const file = this.files.get(path);
    return file && !(file.tree instanceof EditError) ? { file, entry: file.tree } : undefined;
  }

  private add(path: string, parent: StateSource | undefined, own: Source, open: string[]): void {
    const bodies = [own];
    for (let body: Source | undefined = own; body;) {
      const [name] = itemsOf(pairOf(body.entry, "include"));
      const included: string = name?.scalar ? resolveFile(body.file.path, name.scalar.text) : "";
      body = included === "" || open.includes(included) ? undefined : this.open(included);
      if (body) bodies.push(body);
      if (body) open = [...open, included];
    }
    const transitions = bodies.flatMap(({ file, entry }) =>
      itemsOf(pairOf(entry, "transitions")).map((item) => ({ file, entry: item })),
    );
    const state = { ...own, path, parent, bodies, transitions };
    this.states.set(path, state);
    this.pathsByName.set(lastName(path), [...(this.pathsByName.get(lastName(path)) ?? []), path]);
    for (const { file, entry } of bodies) {
      for (const pair of pairsOf(pairOf(entry, "states"))) {
        if (this.states.size >= mostStates) return;
        this.add(joinPath(path, pair.key?.text ?? ""), state, { file, entry: pair }, open);
      }
    }
  }
}

/** "A/B/C" gives "C", "B/C" and "A/B/C". */
export function endsOf(path: string): string[] {
  const names = path.split("/");
  return names.map((_, i) => names.slice(-1 - i).join("/"));
}
