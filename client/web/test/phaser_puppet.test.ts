// What a puppet does to a real Phaser sprite.
import type Phaser from "phaser";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import type { ClipSample, Projection, Vector } from "../src";
import { clipOf, layerOf } from "./layers";
import { openPhaser, type PhaserGlobals } from "./phaser_page";

declare const adapter: PhaserGlobals["adapter"];
declare const scene: PhaserGlobals["scene"];

type Animation = Phaser.Types.Animations.Animation;

interface Setting {
  readonly level?: Projection;
  readonly position?: Vector;
  readonly global?: Animation[];
  readonly own?: Animation[];
  /** Given, it goes before each clip's name to make an animation's key. */
  readonly prefix?: string;
}

/** Shows each clip in turn on a new sprite. The textures "fox" and "hare" have four frames each. */
function show(page: Page, clips: ClipSample[], setting: Setting = {}) {
  const { level = { view: "side", pixelsPerMetre: 16 }, position = { x: 0, y: 0, z: 0 } } = setting;
  const samples = clips.map((clip) => ({ position, layers: [layerOf([clip])] }));
  return page.evaluate(
    ({ samples, level, global = [], own = [], prefix }) => {
      for (const key of ["fox", "hare"].filter((key) => !scene.textures.exists(key))) {
        const texture = scene.textures.createCanvas(key, 32, 12);
        for (const frame of [0, 1, 2, 3]) texture?.add(frame, 0, 8 * frame, 0, 8, 12);
      }
      const sprite = scene.add.sprite(0, 0, "fox");
      for (const animation of global) scene.anims.create(animation);
      for (const animation of own) sprite.anims.create(animation);
      const keyOf = prefix === undefined ? undefined : (name: string) => prefix + name;
      const puppet = new adapter.Puppet(sprite, level, keyOf);
      return samples.map((sample) => {
        puppet.show(sample);
        const { texture, frame, flipX, depth } = sprite;
        const { left, bottom } = sprite.getBounds();
        return { frame: `${texture.key} ${frame.name}`, flipX, depth, left, bottom };
      });
    },
    { ...setting, samples, level },
  );
}

const framesShown = async (...given: Parameters<typeof show>) =>
  (await show(...given)).map(({ frame }) => frame);

const framesOf = (key: string, ...frames: number[]) => frames.map((frame) => ({ key, frame }));
const runAt = (...times: number[]) => times.map((time) => clipOf("Run", { time, length: 4 }));

test("the sprite stands on the position, and only a top view sorts it", async () => {
  const page = await openPhaser();
  expect(await show(page, runAt(0), { position: { x: 2, y: -3, z: 0 } })).toMatchObject([
    { left: 28, bottom: 48, depth: 0 },
  ]);
  const level = { view: "top", pixelsPerMetre: 10 } as const;
  expect(await show(page, runAt(0), { level, position: { x: 2, y: 1, z: 5 } })).toMatchObject([
    { left: 16, bottom: 40, depth: 50 },
  ]);
});

test("with a sheet, it shows the sample's frame and mirroring", async () => {
  const clips = [clipOf("Run", { frame: 2, mirrored: true }), clipOf("Run", { frame: 0 })];
  const global = [{ key: "Run", frames: framesOf("hare", 1) }];
  expect(await show(await openPhaser(), clips, { global })).toMatchObject([
    { frame: "fox 2", flipX: true },
    { frame: "fox 0", flipX: false },
  ]);
});

test("without a sheet, it stretches the animation of the clip's name to the clip", async () => {
  const page = await openPhaser();
  const frames = [{ key: "hare", frame: 3, duration: 200 }, ...framesOf("hare", 0, 1)];
  const global = [{ key: "Run", frames, frameRate: 10 }];
  const shown = await framesShown(page, runAt(0, 1.9, 2, 3, 4), { global });
  expect(shown).toEqual(["hare 3", "hare 3", "hare 0", "hare 1", "hare 1"]);
  expect(await framesShown(page, [clipOf("Run", { length: 0 })])).toEqual(["hare 3"]);
});

test("the sprite's own animation comes first, and a yoyo goes there and back", async () => {
  const shown = await framesShown(await openPhaser(), runAt(0.5, 1.5, 2.5, 3.5), {
    global: [{ key: "Run", frames: framesOf("hare", 0) }],
    own: [{ key: "Run", frames: framesOf("fox", 1, 2, 3), yoyo: true }],
  });
  expect(shown).toEqual(["fox 1", "fox 2", "fox 3", "fox 2"]);
});

test("keys of one's own override the sheet, and a missing animation keeps the frame", async () => {
  const clips = [clipOf("Run", { animation: "left", frame: 1 }), clipOf("Swim", { frame: 2 })];
  const global = [{ key: "hare-left", frames: framesOf("hare", 3) }];
  const shown = await framesShown(await openPhaser(), clips, { global, prefix: "hare-" });
  expect(shown).toEqual(["hare 3", "hare 3"]);
});
