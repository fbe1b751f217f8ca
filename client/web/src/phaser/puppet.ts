// Drives a Phaser sprite from samples.
import type Phaser from "phaser";
import type { GameInfo } from "../game.js";
import { type Projection, toPixels } from "../pixels.js";
import type { ClipSample, LayerSample, Sample } from "../sample.js";
import { spriteClip } from "../sprite_clip.js";
import { frameAt } from "./frame_at.js";

/** The key of the Phaser animation to show for the `animation` that the game names. */
export type AnimationKey = (animation: string) => string;

/** One sprite, showing one entity. Phaser plays nothing on it: samples choose every frame. */
export class Puppet {
  /**
   * The sprite shows the frames of its own texture if the kind has a sheet, and otherwise those of
   * the Phaser animations that are named as its clips are. `animationKey` overrides both.
   */
  constructor(
    readonly sprite: Phaser.GameObjects.Sprite,
    private readonly level: Projection,
    private readonly animationKey?: AnimationKey,
  ) {
    sprite.setOrigin(0.5, 1);
  }

  /** Places and poses the sprite. In a top view, it goes in front of those further up the map. */
  show({ position, layers }: Pick<Sample, "position" | "layers">): void {
    const { x, y } = toPixels(position, this.level);
    this.sprite.setPosition(x, y);
    // Any change of depth makes Phaser sort the whole scene again.
    const depth = position.z * this.level.pixelsPerMetre;
    if (this.level.view === "top" && depth !== this.sprite.depth) this.sprite.setDepth(depth);
    this.pose(layers);
  }

  /** Only sets its frame and its mirroring. If there is no frame to show, it keeps its last. */
  pose(layers: readonly LayerSample[]): void {
    const clip = spriteClip(layers);
    if (!clip) return;
    this.sprite.setFlipX(clip.mirrored);
    if (clip.frame === undefined || this.animationKey) this.showAnimation(clip);
    else this.sprite.setFrame(clip.frame);
  }

  private showAnimation({ animation: name, time, length }: ClipSample): void {
    const key = this.animationKey?.(name) ?? name;
    const { anims, scene } = this.sprite;
    const animation = anims.exists(key) ? anims.get(key) : scene.anims.get(key);
    // The game's files say how long a clip takes, so the animation is stretched to fit.
    const frame = animation && frameAt(animation, length > 0 ? time / length : 0);
    if (frame) this.sprite.setTexture(frame.textureKey, frame.textureFrame);
  }
}

/** Adds a sprite with the sheet that `loadAssets` loaded for a kind, if it did load one. */
export function addPuppet(scene: Phaser.Scene, game: GameInfo, kind: string): Puppet | undefined {
  const sheet = game.kinds.find(({ name }) => name === kind)?.sheet;
  if (sheet === undefined || !scene.textures.exists(sheet)) return undefined;
  return new Puppet(scene.add.sprite(0, 0, sheet), game.level);
}
