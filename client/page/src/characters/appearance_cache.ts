// Caches the appearance of each kind and team, and loads the game's models.
import type { GameInfo, KindInfo, Sample } from "@statecast/client";
import type { Color } from "three";
import type { Discard } from "../scene/disposal";
import {
  colourOf,
  defaultLook,
  loadLook,
  type Look,
  teamColour,
  teamOf,
  withoutParts,
} from "./looks";

export interface Appearance {
  readonly kind: KindInfo;
  readonly colour: Color;
  readonly look: Look;
}

export class AppearanceCache {
  /** Appearances with their default looks. */
  private readonly cache = new Map<string, Appearance>();
  /** By path. */
  private readonly requests = new Map<string, Promise<Look>>();
  /** The kinds that have asked for their models in this version of the game. */
  private readonly requesters = new Set<KindInfo>();
  /** By kind. After a reload, the old model is used until the new model has loaded. */
  private readonly models = new Map<string, Look>();

  constructor(
    private game: GameInfo,
    private readonly discard: Discard,
    private readonly warn: (message: string) => void,
  ) {}

  reload(game: GameInfo): void {
    this.game = game;
    for (const { look } of this.cache.values()) this.discard(look.model);
    this.cache.clear();
    this.requests.clear();
    this.requesters.clear();
    for (const name of this.models.keys()) {
      if (this.kindNamed(name)?.model === undefined) this.dropModel(name);
    }
  }

  appearanceOf(sample: Sample): Appearance | undefined {
    const kind = this.kindNamed(sample.kind);
    if (!kind) return undefined;
    const team = teamOf(kind, sample);
    const key = team === undefined ? kind.name : `${kind.name}\n${team}`;
    const appearance = this.cache.get(key) ?? this.createAppearance(kind, team);
    this.cache.set(key, appearance);
    const look = this.models.get(kind.name);
    return look ? { ...appearance, look } : appearance;
  }

  private kindNamed(name: string): KindInfo | undefined {
    return this.game.kinds.find((each) => each.name === name);
  }

  private createAppearance(kind: KindInfo, team: string | undefined): Appearance {
    if (kind.model !== undefined && !this.requesters.has(kind))
      void this.fetchModel(kind, kind.model);
    const colour = team === undefined ? colourOf(kind, this.game) : teamColour(team, this.game);
    return { kind, colour, look: defaultLook(kind, colour) };
  }

  private async fetchModel(kind: KindInfo, path: string): Promise<void> {
    this.requesters.add(kind);
    const request = this.requests.get(path) ?? loadLook(`.${path}`);
    this.requests.set(path, request);
    const isStale = () => this.requests.get(path) !== request;
    try {
      const look = await request;
      if (isStale()) return;
      this.dropModel(kind.name);
      this.models.set(kind.name, withoutParts(look, kind.hiddenParts));
    } catch (error) {
      if (isStale()) return;
      this.dropModel(kind.name);
      this.warn(`The model of “${kind.name}” could not be shown. ${String(error)}`);
    }
  }

  private dropModel(kind: string): void {
    const look = this.models.get(kind);
    if (look) this.discard(look.model);
    this.models.delete(kind);
  }
}
