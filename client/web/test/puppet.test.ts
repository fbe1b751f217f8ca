import {
  AnimationClip,
  Bone,
  Group,
  NumberKeyframeTrack,
  type Object3D,
  Vector3,
  VectorKeyframeTrack,
} from "three";
import { expect, test } from "vitest";
import type { LayerMask, LayerSample } from "../src";
import { Puppet } from "../src/three";
import { covers } from "../src/three/mask";

/** Each bone is the child of the one before it. */
function chain(...names: string[]): Object3D {
  const root = new Group();
  names.reduce<Object3D>((parent, name) => {
    const bone = Object.assign(new Bone(), { name });
    parent.add(bone);
    return bone;
  }, root);
  return root;
}

const bones = ["hips", "spine", "head"];

/** Slides the bones along X, over two seconds. */
function slide(name: string, from: number, to: number, moved = bones): AnimationClip {
  return new AnimationClip(
    name,
    2,
    moved.map((bone) => new NumberKeyframeTrack(`${bone}.position[x]`, [0, 2], [from, to])),
  );
}

const clips = [slide("Run", 0, 10), slide("Swing", 100, 100), slide("Nod", 50, 54, ["head"])];
const maskOf = (mask: Partial<LayerMask>): LayerMask => ({
  parts: [],
  bones: [],
  except: [],
  ...mask,
});

/** Each clip is a name, a time within a length of one second, and a weight. */
function layer(playing: [string, number, number][], rest: Partial<LayerSample> = {}): LayerSample {
  const clips = playing.map(([name, time, weight]) => ({ name, time, weight, length: 1 }));
  return {
    name: "",
    state: "",
    path: "",
    entered: 0,
    fade: 0,
    weight: 1,
    additive: false,
    mask: undefined,
    clips: clips.map((clip) => ({
      ...clip,
      animation: clip.name,
      rootMotion: false,
      mirrored: false,
      frame: undefined,
    })),
    ...rest,
  };
}

function posed(layers: LayerSample[], puppet = new Puppet(chain(...bones), clips)) {
  puppet.pose(layers);
  return bones.map((name) => Number(puppet.root.getObjectByName(name)?.position.x.toFixed(4)));
}

const running = layer([["Run", 0.4, 1]]);

test("a clip is stretched to the length that the game gives it, and holds at its end", () => {
  expect(posed([running])).toEqual([4, 4, 4]);
  expect(posed([layer([["Run", 1, 1]])])).toEqual([10, 10, 10]);
});

test("a clip with root motion keeps its root in place, but lets it rise", () => {
  const model = chain("armature", ...bones);
  // As many exporters leave it: the armature's Z points down.
  model.getObjectByName("armature")?.rotateX(Math.PI / 2);
  const roll = new AnimationClip("Roll", 1, [
    new VectorKeyframeTrack("spine.position", [0, 1], [0, 0, 0, 1, 0, 0]),
    new VectorKeyframeTrack("hips.position", [0, 1], [0, 0, 0, 2, 4, -6]),
  ]);
  const puppet = new Puppet(model, [roll]);
  const placeWith = (rootMotion: boolean) => {
    const playing = layer([["Roll", 0.5, 1]]);
    puppet.pose([{ ...playing, clips: playing.clips.map((clip) => ({ ...clip, rootMotion })) }]);
    const place = model.getObjectByName("spine")?.getWorldPosition(new Vector3());
    return place?.toArray().map((metres) => Math.round(metres * 100) / 100 + 0);
  };
  expect(placeWith(false)).toEqual([1.5, 3, 2]);
  expect(placeWith(true)).toEqual([0.5, 3, 0]);
});

test("a clip can fade into itself", () => {
  const restarting = layer([
    ["Run", 0, 0.25],
    ["Run", 0.8, 0.75],
  ]);
  expect(posed([restarting])).toEqual([6, 6, 6]);
});

test("a masked layer replaces only its own bones, by its weight", () => {
  const mask = maskOf({ bones: ["Spine"], except: ["spine/head"] });
  expect(posed([running, layer([["Swing", 0, 1]], { mask })])).toEqual([4, 100, 4]);
  expect(posed([running, layer([["Swing", 0, 1]], { mask, weight: 0.5 })])).toEqual([4, 52, 4]);
});

test("earlier layers show through an empty state, a missing clip and a missing track", () => {
  expect(
    posed([
      running,
      layer([
        ["", 0, 0.25],
        ["Dance", 0, 0.25],
        ["Swing", 0, 0.5],
      ]),
    ]),
  ).toEqual([52, 52, 52]);
  expect(posed([running, layer([["Nod", 0, 1]])])).toEqual([4, 4, 50]);
});

test("an additive layer adds its change since its first frame, until a later layer covers it", () => {
  const nodding = layer([["Nod", 0.5, 1]], { additive: true, weight: 0.5 });
  expect(posed([running, nodding])).toEqual([4, 4, 5]);
  expect(posed([running, nodding, layer([["Swing", 0, 1]])])).toEqual([100, 100, 100]);
});

test("a pose owes nothing to the one before it", () => {
  const puppet = new Puppet(chain(...bones), clips);
  posed([layer([["Swing", 0, 1]])], puppet);
  expect(posed([layer([["Nod", 0, 1]])], puppet)).toEqual([0, 0, 50]);
  expect(posed([running], puppet)).toEqual([4, 4, 4]);
});

test.for([
  ["root", "mixamorig:Hips"],
  ["body", "Spine1"],
  ["head", "Neck"],
  ["left_arm", "upperarm.l"],
  ["right_arm", "mixamorig:RightForeArm"],
  ["right_arm", "hand_r", "Sword"],
  ["left_fingers", "LeftHandIndex2"],
  ["left_leg", "LeftUpLeg"],
  ["right_leg", "Bip01 R Calf"],
  ["left_foot_ik", "IK-foot.l"],
] as [string, ...string[]][])("the part %s has the bone %s", ([part, ...names]) => {
  const root = chain("Armature", ...names);
  const bone = root.getObjectByName(names.at(-1) ?? "") ?? root;
  expect(covers(maskOf({ parts: [part] }), bone, root)).toBe(true);
  expect(covers(maskOf({ parts: ["right_hand_ik"] }), bone, root)).toBe(false);
});
