// The lists and maps that samples last had, so that one is decoded only when it has changed.
import type { Entity } from "./game.js";
import type { Unread } from "./records.js";
import type { Value } from "./sample.js";

export class CollectionCache {
  readonly #known = new Map<Entity, Map<string, { revision: number; value: Value }>>();

  get(entity: Entity, { name, revision }: Unread, read: () => Value): Value {
    let own = this.#known.get(entity);
    if (!own) this.#known.set(entity, (own = new Map<string, never>()));
    const last = own.get(name);
    if (last?.revision === revision) return last.value;
    const value = read();
    own.set(name, { revision, value });
    return value;
  }

  keepOnly(entities: readonly Entity[]): void {
    if (this.#known.size === 0) return;
    const kept = new Set(entities);
    for (const entity of this.#known.keys()) if (!kept.has(entity)) this.#known.delete(entity);
  }
}
