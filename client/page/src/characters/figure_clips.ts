// The default figure's clips. Each lasts a second, and is stretched to the length that a game gives.
import {
  AnimationClip,
  Euler,
  MathUtils,
  Quaternion,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from "three";
import { hipHeight, type Joint, jointNames } from "./figure";

/**
 * Radians about X, Y and Z. A positive X swings a hanging limb back, and leans the trunk forward.
 * `lift` raises the hips, in metres.
 */
type Pose = Partial<Record<Joint, readonly [number, number?, number?]>> & { lift?: number };
/** The pose at a point from 0 to 1. */
type Animation = (t: number) => Pose;

const wave = (t: number) => Math.sin(2 * Math.PI * t);

const rest: Pose = {
  upperarm_l: [0.1, 0, 0.16],
  lowerarm_l: [-0.55],
  upperarm_r: [0.1, 0, -0.16],
  lowerarm_r: [-0.55],
  upperleg_l: [-0.06, 0, 0.05],
  lowerleg_l: [0.1],
  upperleg_r: [0, 0, -0.05],
  lowerleg_r: [0.08],
};

/** Eases from each pose to the next. */
function through(...keys: [number, Pose][]): Animation {
  return (t) => {
    const [start, from] = keys.filter(([time]) => time <= t).at(-1) ?? [0, {}];
    const [end, to] = keys.find(([time]) => time > t) ?? [Infinity, from];
    const mix = (a = 0, b = 0) => MathUtils.lerp(a, b, MathUtils.smoothstep(t, start, end));
    const pose: Pose = { lift: mix(from.lift, to.lift) };
    for (const joint of jointNames) {
      const [a, b] = [from[joint] ?? rest[joint], to[joint] ?? rest[joint]];
      pose[joint] = [mix(a?.[0], b?.[0]), mix(a?.[1], b?.[1]), mix(a?.[2], b?.[2])];
    }
    return pose;
  };
}

/** `effort` is 0 for a walk and 1 for a run. Both start on the same foot, so they blend. */
function gait(effort: number): Animation {
  const by = (walk: number, run: number) => MathUtils.lerp(walk, run, effort);
  const thigh = (t: number) => [-by(0.55, 0.85) * wave(t) - by(0.1, 0.3)] as const;
  const knee = (t: number) =>
    [by(0.12, 0.35) + by(0.85, 1.5) * Math.max(wave(t + 0.3), 0)] as const;
  return (t) => ({
    lift: by(-0.04, 0) + by(0.03, -0.05) * wave(2 * t + 0.25),
    hips: [0, -0.1 * wave(t)],
    spine: [by(0.05, 0.25)],
    chest: [0, by(0.2, 0.32) * wave(t)],
    head: [by(0, -0.18), by(-0.1, -0.2) * wave(t)],
    upperleg_l: thigh(t),
    lowerleg_l: knee(t),
    upperleg_r: thigh(t + 0.5),
    lowerleg_r: knee(t + 0.5),
    upperarm_l: [0.1 + by(0.4, 0.8) * wave(t), 0, 0.16],
    lowerarm_l: [by(-0.6, -1.3)],
    upperarm_r: [0.15 - by(0.4, 0.7) * wave(t), 0, -0.16],
    lowerarm_r: [by(-0.6, -1.1)],
  });
}

const idle: Animation = (t) => ({
  lift: -0.012 + 0.01 * wave(t),
  chest: [-0.03 * wave(t)],
  head: [0.03 * wave(t - 0.1)],
  upperarm_l: [0.1, 0, 0.17 + 0.03 * wave(t)],
  upperarm_r: [0.1, 0, -0.17 - 0.03 * wave(t)],
});

const airborne: Pose = {
  spine: [0.12],
  upperleg_l: [-1.1],
  lowerleg_l: [1.4],
  upperleg_r: [0.2],
  lowerleg_r: [0.9],
  upperarm_l: [0.4, 0, 0.9],
  upperarm_r: [-0.6, 0, -0.9],
};
const landing: Pose = {
  ...airborne,
  upperleg_l: [-0.5],
  lowerleg_l: [0.5],
  upperleg_r: [-0.1],
  lowerleg_r: [0.4],
};
const crouched: Pose = {
  lift: -0.27,
  spine: [0.5],
  head: [-0.3],
  upperleg_l: [-1.05],
  lowerleg_l: [1.75],
  foot_l: [-0.7],
  upperleg_r: [-0.9],
  lowerleg_r: [1.75],
  foot_r: [-0.8],
};
const tucked: Pose = {
  lift: -0.4,
  spine: [0.9],
  chest: [0.5],
  head: [0.5],
  upperleg_l: [-1.9],
  lowerleg_l: [2.3],
  upperleg_r: [-1.9],
  lowerleg_r: [2.3],
};
const windUp: Pose = {
  chest: [-0.15, -0.6],
  head: [0, 0.5],
  upperarm_r: [-2.5, 0, -0.4],
  lowerarm_r: [-0.9],
  upperarm_l: [-0.6, 0, 0.3],
  lowerarm_l: [-1.1],
};
const struck: Pose = {
  lift: -0.08,
  spine: [0.3],
  chest: [0.1, 0.55],
  head: [-0.25, -0.45],
  upperarm_r: [-1.15, 0, 0.1],
  lowerarm_r: [-0.1],
  hand_r: [1.05],
  upperarm_l: [0.6, 0, 0.4],
  upperleg_l: [0.35],
  lowerleg_l: [0.3],
  upperleg_r: [-0.7],
  lowerleg_r: [0.7],
};
const drawn: Pose = {
  chest: [0, -0.7],
  head: [0, 0.7],
  upperarm_l: [-1.57, 0, 0.7],
  lowerarm_l: [0],
  upperarm_r: [-1.5, 0, -0.5],
  lowerarm_r: [0, 0, 2.2],
};
const loosed: Pose = { ...drawn, upperarm_r: [-1.4, 0, -1.1], lowerarm_r: [0, 0, 1.5] };
const recoiling: Pose = {
  lift: -0.04,
  spine: [-0.35],
  chest: [-0.2, 0.2],
  head: [-0.3],
  upperarm_l: [-0.5, 0, 0.6],
  upperarm_r: [-0.5, 0, -0.6],
};
const fallen: Pose = {
  lift: 0.18 - hipHeight,
  hips: [-Math.PI / 2],
  head: [0, 0.6],
  upperarm_l: [0, 0, 1.1],
  lowerarm_l: [0, 1.4],
  upperarm_r: [0, 0, -0.8],
  lowerarm_r: [0, -1.4],
  upperleg_l: [-0.4, 0, 0.2],
  lowerleg_l: [0.9],
};
const guarding: Pose = {
  spine: [0.15],
  chest: [0, -0.4],
  upperarm_l: [-1.1, -0.9],
  lowerarm_l: [-1.2],
};

const animations: Record<string, Animation> = {
  idle,
  walk: gait(0),
  run: gait(1),
  jump: through([0, {}], [0.25, airborne], [0.6, airborne], [1, landing]),
  fall: () => landing,
  land: through([0, landing], [0.35, crouched], [1, {}]),
  crouch: (t) => ({ ...crouched, chest: [0.03 * wave(t)] }),
  roll: (t) => ({
    ...through([0, {}], [0.2, tucked], [0.75, tucked], [1, {}])(t),
    hips: [2 * Math.PI * MathUtils.smoothstep(t, 0.05, 0.85)],
  }),
  attack: through([0, {}], [0.3, windUp], [0.5, struck], [0.65, struck], [1, {}]),
  block: () => guarding,
  hurt: through([0, {}], [0.25, recoiling], [1, {}]),
  death: through([0, {}], [0.15, recoiling], [0.35, { ...crouched, spine: [-0.2] }], [0.7, fallen]),
  gesture: (t) => ({
    ...idle(t),
    upperarm_l: [-0.3, 0, 2.5],
    lowerarm_l: [0, 0, 0.3 + 0.45 * wave(2 * t)],
  }),
};

function bake(name: string, animation: Animation): AnimationClip {
  const times = Array.from({ length: 33 }, (_, key) => key / 32);
  const poses = times.map((t) => ({ ...rest, ...animation(t) }));
  const rotations = jointNames.map((joint) => {
    const turns = poses.map((pose) =>
      new Quaternion().setFromEuler(new Euler(...(pose[joint] ?? [0]))),
    );
    return new QuaternionKeyframeTrack(
      `${joint}.quaternion`,
      times,
      turns.flatMap((turn) => turn.toArray()),
    );
  });
  const hips = poses.flatMap(({ lift = 0 }) => [0, hipHeight + lift, 0]);
  return new AnimationClip(name, 1, [
    new VectorKeyframeTrack("hips.position", times, hips),
    ...rotations,
  ]);
}

export const figureClips = Object.entries(animations).map(([name, animation]) =>
  bake(name, animation),
);

const shoot = through([0, {}], [0.2, drawn], [0.45, drawn], [0.55, loosed], [0.8, loosed], [1, {}]);

/** For a figure with a bow. */
export const bowClips = figureClips.map((clip) =>
  clip.name === "attack" ? bake(clip.name, shoot) : clip,
);
