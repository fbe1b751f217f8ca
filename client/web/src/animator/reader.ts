// A manifest's animator, checked, with its indices turned into references.
import { at } from "../at.js";
import { check, listOf, required } from "../checked_buffer.js";
import { type Fixed, one } from "../fixed.js";
import { limits } from "../limits.js";
import * as wire from "../wire.js";
import type { AnimatorState, BlendChild, Clip, Layer, Motion, Operand } from "./animator.js";

/** Blends may share children, so a short list can stand for a vast tree. */
interface SizedMotion {
  readonly motion: Motion;
  readonly depth: number;
  readonly size: number;
}

function coordinate(raw: bigint): Fixed {
  const value = Number(raw);
  check(Math.abs(value) <= limits.blendCoordinate * one, "a number in an animator is out of range");
  return value;
}

function readClip(source: wire.Clip): Clip {
  const length = Number(source.length());
  const events = listOf(source.eventsLength(), (i) => source.events(i)).map((event) => ({
    name: required(event.name()),
    time: Number(event.time()),
  }));
  check(length >= 0, "a clip has a negative length");
  check(events.length <= limits.clipEvents, "a clip has too many events");
  check(
    events.every(({ time }, i) => time >= (events[i - 1]?.time ?? 0) && time <= length),
    "a clip's event is out of place",
  );
  return { name: required(source.name()), length, loops: source.loops(), events };
}

/** Throws FrameError. */
export class AnimatorReader {
  readonly clips: readonly Clip[];
  readonly layers: readonly Layer[];
  private readonly motions: SizedMotion[] = [];

  constructor(
    source: wire.Animator,
    private readonly isFloat: (word: number) => boolean,
  ) {
    this.clips = listOf(source.clipsLength(), (i) => source.clips(i)).map(readClip);
    for (const motion of listOf(source.motionsLength(), (i) => source.motions(i))) {
      this.motions.push(this.readMotion(motion));
    }
    const layers = listOf(source.layersLength(), (i) => source.layers(i));
    check(layers.length <= limits.layers, "there are too many layers");
    this.layers = layers.map((layer, index) => this.readLayer(layer, index));
    for (const { source, states } of this.layers) {
      check(
        this.layers[source]?.source === source &&
          this.layers[source].states.length === states.length,
        "a layer is synced to none that has its states",
      );
    }
  }

  private readOperand(source: wire.Operand | null, otherwise: Fixed = 0): Operand {
    const word = source?.parameter() ?? -1;
    if (word < 0) {
      const constant = source ? coordinate(source.constant()) : otherwise;
      return () => constant;
    }
    check(this.isFloat(word), "an animator's parameter is not a float");
    return (words) => Number(at(words, word));
  }

  private readMotion(source: wire.AnimatorMotion): SizedMotion {
    const type = source.type();
    check(type in wire.MotionType, "a motion has an unknown type");
    if (type === wire.MotionType.Clip) {
      return {
        motion: required(this.clips[source.clip()], "a motion names no clip"),
        depth: 0,
        size: 1,
      };
    }

    let depth = 0;
    let size = 1;
    const children = listOf(source.childrenLength(), (i) => source.children(i)).map(
      (child): BlendChild => {
        const below = required(
          this.motions[child.motion()],
          "a blend comes before one of its children",
        );
        depth = Math.max(depth, below.depth + 1);
        size += below.size;
        return {
          motion: below.motion,
          x: coordinate(child.x()),
          y: coordinate(child.y()),
          weight: this.readOperand(child.weight()),
          backwards: child.backwards(),
          cycleOffset: coordinate(child.cycleOffset()),
        };
      },
    );
    check(children.length > 0, "a blend has no children");
    check(depth <= limits.blendDepth, "blends nest too deeply");
    check(size <= limits.motions, "a blend has too many motions");
    if (type === wire.MotionType.Linear) {
      const rises = children.every(({ x }, i) => x >= (children[i - 1]?.x ?? x));
      check(rises, "a blend's thresholds do not rise");
    } else if (type < wire.MotionType.Direct) {
      check(children.length <= limits.planarMotions, "a blend has too many children");
    }
    const [x, y] = [this.readOperand(source.x()), this.readOperand(source.y())];
    return { motion: { type, x, y, children }, depth, size };
  }

  private readState(source: wire.AnimatorState): AnimatorState {
    const name = required(source.name());
    const time = source.time();
    return {
      name,
      path: source.path() ?? name,
      motion: required(this.motions[source.motion()], "an animator's state names no motion").motion,
      cycleOffset: this.readOperand(source.cycleOffset()),
      time: time ? this.readOperand(time) : undefined,
    };
  }

  private readLayer(source: wire.Layer, index: number): Layer {
    const mask = source.mask() ?? undefined;
    return {
      name: required(source.name()),
      states: listOf(source.statesLength(), (i) => source.states(i)).map((each) =>
        this.readState(each),
      ),
      weight: this.readOperand(source.weight(), one),
      additive: source.additive(),
      mask: mask && {
        parts: listOf(mask.partsLength(), (i) => mask.parts(i)),
        bones: listOf(mask.bonesLength(), (i) => mask.bones(i)),
        except: listOf(mask.exceptLength(), (i) => mask.except(i)),
      },
      source: source.sync() < 0 ? index : source.sync(),
    };
  }
}
