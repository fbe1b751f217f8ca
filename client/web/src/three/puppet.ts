// Poses a three.js model from samples.
import {
  type AnimationAction,
  AnimationClip,
  AnimationMixer,
  AnimationUtils,
  MathUtils,
  type Object3D,
  PropertyBinding,
} from "three";
import type { ClipSample, LayerSample, Sample } from "../sample.js";
import { findRoot, inPlace } from "./in_place.js";
import { covers } from "./mask.js";

/** The clip to play for the `animation` that the game names. */
export type ClipFinder = (
  name: string,
  clips: readonly AnimationClip[],
) => AnimationClip | undefined;

/**
 * A mixer averages its actions, and has no layers. So the model's tracks are split into groups that
 * all masks and clips treat alike, and within a group the layers come down to plain weights.
 */
interface Group {
  readonly tracks: Set<string>;
  /** By layer. */
  readonly covered: readonly boolean[];
  readonly clips: ReadonlySet<AnimationClip>;
  /** A clip needs an action for each time that it plays at once. */
  readonly actions: Map<string, AnimationAction[]>;
}

/** One model, showing entities of one kind. The mixer keeps no time: samples place every clip. */
export class Puppet {
  readonly mixer: AnimationMixer;
  private groups: Group[] | undefined;
  private readonly found = new Map<string, AnimationClip | undefined>();
  private readonly playing = new Set<AnimationAction>();

  constructor(
    readonly root: Object3D,
    private readonly clips: readonly AnimationClip[],
    private readonly findClip: ClipFinder = (name) => clips.find((clip) => clip.name === name),
  ) {
    this.mixer = new AnimationMixer(root);
  }

  /** Places, turns and poses the model, which must face +Z. */
  show(sample: Pick<Sample, "position" | "yaw" | "layers">): void {
    this.root.position.copy(sample.position);
    this.root.rotation.y = MathUtils.degToRad(sample.yaw);
    this.pose(sample.layers);
  }

  /** Only poses it. A clip that the model lacks lets the layers before it show. */
  pose(layers: readonly LayerSample[]): void {
    for (const action of this.playing) action.weight = 0;
    this.playing.clear();
    for (const group of (this.groups ??= this.groupTracks(layers))) {
      // From the last layer back, each takes its part of what the later ones have left.
      layers.reduceRight((left, layer, index) => {
        if (!group.covered[index]) return left;
        const share = left * MathUtils.clamp(layer.weight, 0, 1);
        let taken = 0;
        for (const clip of layer.clips) taken += this.play(group, clip, share, layer.additive);
        return layer.additive ? left : Math.max(left - taken, 0);
      }, 1);
    }
    this.mixer.update(0);
  }

  /** Returns the weight that the clip took. */
  private play(group: Group, sample: ClipSample, share: number, additive: boolean): number {
    if (sample.name === "" || share === 0) return 0;
    if (!this.found.has(sample.name))
      this.found.set(sample.name, this.findClip(sample.animation, this.clips));
    const clip = this.found.get(sample.name);
    if (!clip || !group.clips.has(clip)) return 0;

    const action = this.idleAction(group, clip, additive, sample.rootMotion);
    // The game's files say how long a clip takes, so the model's is stretched to fit.
    action.time = sample.length > 0 ? (sample.time / sample.length) * clip.duration : 0;
    action.weight = share * sample.weight;
    this.playing.add(action);
    return action.weight;
  }

  private idleAction(
    group: Group,
    clip: AnimationClip,
    additive: boolean,
    rootMotion: boolean,
  ): AnimationAction {
    const key = `${clip.uuid} ${String(additive)} ${String(rootMotion)}`;
    const actions = group.actions.get(key) ?? [];
    const idle = actions.find((action) => !this.playing.has(action));
    if (idle) return idle;

    // The entity's position already follows the root, which must not move a second time.
    const root = rootMotion ? findRoot(this.root, this.clips) : undefined;
    const tracks = clip.tracks
      .filter((track) => group.tracks.has(track.name))
      .map((track) => inPlace(track, root));
    const part = new AnimationClip(clip.name, clip.duration, tracks);
    // An additive clip adds its difference from its own first frame.
    const action = this.mixer.clipAction(
      additive ? AnimationUtils.makeClipAdditive(part.clone()) : part,
    );
    group.actions.set(key, [...actions, action]);
    return action.play();
  }

  private groupTracks(layers: readonly LayerSample[]): Group[] {
    const clipsOfTrack = new Map<string, Set<AnimationClip>>();
    for (const clip of this.clips) {
      for (const { name } of clip.tracks)
        clipsOfTrack.set(name, (clipsOfTrack.get(name) ?? new Set()).add(clip));
    }

    const groups = new Map<string, Group>();
    for (const [track, clips] of clipsOfTrack) {
      const { nodeName } = PropertyBinding.parseTrackName(track);
      const node = PropertyBinding.findNode(this.root, nodeName) as Object3D | null;
      if (!node) continue;
      const covered = layers.map(({ mask }) => !mask || covers(mask, node, this.root));
      const key = [...covered, ...this.clips.map((clip) => clips.has(clip))].map(Number).join("");
      const group = groups.get(key) ?? { tracks: new Set(), covered, clips, actions: new Map() };
      group.tracks.add(track);
      groups.set(key, group);
    }
    return [...groups.values()];
  }
}
