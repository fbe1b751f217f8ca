// Finds a clip to play when a model has no clip of the name that the game uses.
import type { AnimationClip } from "three";

/** Each pattern matches at the start of a word. The first match wins: "Jump_Idle" is a jump. */
const meanings = Object.entries({
  death: /\b(death|dead|die|dying|defeat|lie\b|sleep)/,
  attack:
    /\b(attack|melee|slash|swing|strike|stab|chop|punch|kick|bite|shoot|fire|throw|cast|spell)/,
  block: /\b(block|parry|defend|aim)/,
  hurt: /\b(hurt|hit|damage|flinch|stagger|stun|pain)/,
  roll: /\b(roll|dodge|tumble)/,
  land: /\bland/,
  fall: /\b(fall|air|glide|fly)/,
  jump: /\b(jump|leap|hop)/,
  run: /\b(run|sprint|jog|dash|chase|flee|gallop|charge)/,
  walk: /\b(walk|move|strafe|patrol|wander|trot|step|sneak|forward|back|left|right)/,
  crouch: /\b(crouch|duck|sit|kneel|graze|eat|peck|pick)/,
  idle: /\b(idle|stand|rest|wait|breath|look)/,
});

const wordsOf = (name: string) =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^A-Za-z]+/g, " ")
    .toLowerCase();

export function meaningOf(name: string): string {
  return meanings.find(([, pattern]) => pattern.test(wordsOf(name)))?.[0] ?? "gesture";
}

/** The clip of that name, or else a clip with the same meaning, or else an idle clip. */
export function findClip(name: string, clips: readonly AnimationClip[]): AnimationClip | undefined {
  const meaning = (wanted: string) => {
    const alike = clips.filter((clip) => meaningOf(clip.name) === wanted);
    return alike.find((clip) => clip.name.toLowerCase().startsWith(wanted)) ?? alike[0];
  };
  const wanted = meaningOf(name);
  const alike = wanted === "gesture" ? clips.find((clip) => clip.name === wanted) : meaning(wanted);
  return clips.find((clip) => clip.name === name) ?? alike ?? meaning("idle");
}
