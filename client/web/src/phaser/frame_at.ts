// Finds a moment in a Phaser animation. Phaser's own search takes all frames to be equally long.
import type Phaser from "phaser";

type Frame = Phaser.Animations.AnimationFrame;

/** The frame that shows at `progress`, from 0 to 1, through one play. A yoyo goes there and back. */
export function frameAt(
  { frames, msPerFrame, yoyo }: Phaser.Animations.Animation,
  progress: number,
): Frame | undefined {
  const played = yoyo ? [...frames, ...frames.slice(1, -1).reverse()] : frames;
  const durationOf = ({ duration }: Frame) => duration || msPerFrame;
  let left = progress * played.reduce((sum, frame) => sum + durationOf(frame), 0);
  return played.find((frame) => (left -= durationOf(frame)) < 0) ?? played.at(-1);
}
