// Caches the appearance of each kind and team, and loads the kinds' own art.
import type { GameInfo, KindInfo, Sample } from "@statecast/client";
import type { Color } from "three";
import type { Discard } from "../scene/disposal";
import type { Art, ArtLoader } from "./art";
import { colourOf, defaultLook, teamColour, teamOf } from "./looks";
import { modelArt } from "./model_art";

export interface Appearance {
  readonly kind: KindInfo;
  readonly colour: Color;
  readonly art: Art;
}

export class AppearanceCache {
  /** Appearances with their default looks. */
  private readonly cache = new Map<string, Appearance>();
  /** The kinds that have asked for their art in this version of the game. */
  private readonly requesters = new Set<KindInfo>();
  /** By kind. After a reload, the old art is used until the new art has loaded. */
  private readonly ownArt = new Map<string, Art>();

  constructor(
    private game: GameInfo,
    private loadArt: ArtLoader,
    private readonly discard: Discard,
    private readonly warn: (message: string) => void,
  ) {}

  reload(game: GameInfo, loadArt: ArtLoader): void {
    this.game = game;
    this.loadArt = loadArt;
    for (const { art } of this.cache.values()) this.discard(art.shared);
    this.cache.clear();
    this.requesters.clear();
    for (const name of this.ownArt.keys()) if (!this.kindNamed(name)) this.drop(name);
  }

  /** The old art will not stand in for the new. */
  dropArt(): void {
    for (const name of this.ownArt.keys()) this.drop(name);
  }

  appearanceOf(sample: Sample): Appearance | undefined {
    const kind = this.kindNamed(sample.kind);
    if (!kind) return undefined;
    const team = teamOf(kind, sample);
    const key = team === undefined ? kind.name : `${kind.name}\n${team}`;
    const appearance = this.cache.get(key) ?? this.createAppearance(kind, team);
    this.cache.set(key, appearance);
    const art = this.ownArt.get(kind.name);
    return art ? { ...appearance, art } : appearance;
  }

  private kindNamed(name: string): KindInfo | undefined {
    return this.game.kinds.find((each) => each.name === name);
  }

  private createAppearance(kind: KindInfo, team: string | undefined): Appearance {
    if (!this.requesters.has(kind)) void this.fetchArt(kind);
    const colour = team === undefined ? colourOf(kind, this.game) : teamColour(team, this.game);
    return { kind, colour, art: modelArt(defaultLook(kind, colour)) };
  }

  private async fetchArt(kind: KindInfo): Promise<void> {
    this.requesters.add(kind);
    const { loadArt } = this;
    const isStale = () => this.loadArt !== loadArt;
    try {
      const art = await loadArt(kind);
      if (isStale()) return;
      this.drop(kind.name);
      if (art) this.ownArt.set(kind.name, art);
    } catch (error) {
      if (isStale()) return;
      this.drop(kind.name);
      this.warn(`The art of “${kind.name}” could not be shown. ${String(error)}`);
    }
  }

  private drop(kind: string): void {
    const art = this.ownArt.get(kind);
    if (art) this.discard(art.shared);
    this.ownArt.delete(kind);
  }
}
