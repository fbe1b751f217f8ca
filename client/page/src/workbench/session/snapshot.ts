// Reads all that the workbench shows of a room, as answers that agree with each other.
import type { Entity } from "@statecast/client";
import type { EntityDetails, EntityList, Summary } from "../api/entities";
import type { History, Timeline } from "../api/history";
import type { Catalogue, Kind, Point } from "../api/kinds";
import type { Status } from "../api/room";
import type { RoomApi } from "../api/room_api";
import { Cached, neverFinal } from "./cached";

/** An entity, or else a kind by itself. An entity's kind is kept here for when it has gone. */
export interface Choice {
  readonly entity?: Entity;
  readonly kind?: string;
}

export interface Query {
  readonly choice: Choice;
  readonly search: string;
  readonly near: Point | undefined;
}

export interface Snapshot {
  readonly api: RoomApi;
  readonly status: Status;
  readonly catalogue: Catalogue;
  /** The entities round the view's centre, and those of the whole room that match the search. */
  readonly nearby: readonly Summary[];
  readonly found: EntityList;
  /** Those of the nearby entities. */
  readonly kinds: readonly Kind[];
  readonly timeline: Timeline;
  // The rest are of the choice. An entity that has gone has no details.
  readonly entity: Entity | undefined;
  readonly kind: Kind | undefined;
  readonly details: EntityDetails | undefined;
  readonly history: History | undefined;
}

const isComplete = ({ complete }: { complete: boolean }) => complete;

/** While the room runs, what is long and slow to change is read only once in so many seconds. */
const clockOf = ({ paused, tick, tick_rate }: Status, seconds: number) =>
  paused ? tick : `about ${Math.floor(tick / (tick_rate * seconds))}`;

export class SnapshotReader {
  private readonly status = new Cached<Status>(neverFinal);
  private readonly nearby = new Cached<EntityList>(neverFinal);
  private readonly details = new Cached<EntityDetails | null>(neverFinal);
  private readonly found = new Cached<EntityList>();
  private readonly history = new Cached<History>(isComplete);
  private readonly timeline = new Cached<Timeline>(isComplete);
  private readonly catalogue = new Cached<Catalogue>();
  private readonly kinds = new Map<string, Cached<Kind>>();

  /** Gives nothing if an epoch began meanwhile, as the answers may then be of two games. */
  async read(api: RoomApi, { choice, search, near }: Query): Promise<Snapshot | undefined> {
    const { entity } = choice;
    const status = await this.status.get([], api.status);
    const epoch = [api.name, status.epoch];
    const clock = (seconds: number) => [...epoch, clockOf(status, seconds)];
    // Each seek begins an epoch, but only a reload changes a definition.
    const version = status.replay ? [api.name, status.reloaded_on] : epoch;

    const [nearby, matches, details, catalogue, timeline] = await Promise.all([
      this.nearby.get([], () => api.entities("", near)),
      search ? this.found.get([...clock(0.5), search], () => api.entities(search, near)) : null,
      entity === undefined ? null : this.details.get([], () => api.details(entity)),
      this.catalogue.get(clock(1), api.catalogue),
      this.timeline.get([...clock(1), entity], () => api.timeline(entity)),
    ]);
    const kindOf = (name: string) => this.cachedKind(name).get(version, () => api.kind(name));
    const chosenKind = details?.kind ?? choice.kind;
    const names = new Set([...nearby.entities.map(({ kind }) => kind), chosenKind]);
    const [history, kinds] = await Promise.all([
      entity === undefined
        ? undefined
        : this.history.get([...clock(0.5), entity, details?.active], () => api.history(entity)),
      Promise.all(catalogue.kinds.flatMap(({ name }) => (names.has(name) ? [kindOf(name)] : []))),
    ]);
    if ((await api.status()).epoch !== status.epoch) return undefined;

    return {
      ...{ api, status, catalogue, kinds, timeline, entity, history },
      nearby: nearby.entities,
      found: matches ?? nearby,
      kind: kinds.find(({ name }) => name === chosenKind),
      details: details ?? undefined,
    };
  }

  /** A server that has restarted counts its epochs from the start. */
  expire(): void {
    const { found, history, timeline, catalogue, kinds } = this;
    for (const each of [found, history, timeline, catalogue, ...kinds.values()]) each.expire();
  }

  private cachedKind(name: string): Cached<Kind> {
    const cached = this.kinds.get(name) ?? new Cached<Kind>();
    this.kinds.set(name, cached);
    return cached;
  }
}

/** Whether two snapshots would be drawn alike. */
export function areAlike(a: Snapshot, b: Snapshot): boolean {
  const parts = ({ kinds, ...rest }: Snapshot): unknown[] => [...Object.values(rest), ...kinds];
  const [first, second] = [parts(a), parts(b)];
  return first.length === second.length && first.every((part, i) => part === second[i]);
}
