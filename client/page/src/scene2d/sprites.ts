// Draws a kind with the frames of its Aseprite sheet.
import { type ClipSample, type Sample, spriteClip } from "@statecast/client";
import { Group, Mesh } from "three";
import type { Actor, Art } from "../characters/art";
import type { ScrollingCamera } from "./camera";
import { fetchJson, fetchPicture, type Picture } from "./files";
import { onMap } from "./view_plane";
import { quadGeometry, QuadMaterial } from "./quads";

interface Size {
  readonly w: number;
  readonly h: number;
}

interface Corner {
  readonly x: number;
  readonly y: number;
}

/** The part of Aseprite's JSON that the page reads. */
interface Sheet {
  readonly frames: readonly {
    /** Its place in the image. */
    readonly frame: Corner & Size;
    /** Where that part was, and how large the frame was, before it was trimmed. */
    readonly spriteSourceSize: Corner;
    readonly sourceSize: Size;
  }[];
  readonly meta: { readonly image?: string };
}

class SpriteArt implements Art {
  readonly isSprite = true;
  readonly shared = new Group();
  /** Each has its origin at the middle of its bottom edge. */
  private readonly frames: readonly Mesh[];
  /** Pixels. */
  private readonly tallest: number;

  constructor(
    private readonly sheet: Sheet,
    picture: Picture,
    private readonly camera: ScrollingCamera,
  ) {
    const material = new QuadMaterial(picture);
    material.transparent = true;
    // From the side, everything is at one depth, where a plain shape would swallow a sprite.
    material.depthTest = !camera.viewPlane.isUpright;
    this.frames = sheet.frames.map(({ frame, spriteSourceSize: trim, sourceSize }) => {
      const source = { x: frame.x, y: frame.y, width: frame.w, height: frame.h };
      const quad = { ...source, x: trim.x - sourceSize.w / 2, y: trim.y - sourceSize.h, source };
      return new Mesh(quadGeometry([quad]), material);
    });
    for (const frame of this.frames) this.shared.add(frame);
    this.tallest = sheet.frames.reduce(
      (most, { sourceSize, spriteSourceSize }) => Math.max(most, sourceSize.h - spriteSourceSize.y),
      0,
    );
  }

  get height(): number {
    return this.tallest / this.camera.pixelsPerMetre;
  }

  createActor(): Actor {
    const mesh = this.frames[0]?.clone() ?? new Mesh();
    const root = new Group().add(mesh);
    let clip: ClipSample | undefined;
    const show = ({ position, layers }: Sample) => {
      const { camera } = this;
      clip = spriteClip(layers) ?? clip;
      const index = clip?.frame ?? 0;
      mesh.geometry = this.frames[index]?.geometry ?? mesh.geometry;
      const pixel = 1 / camera.pixelsPerMetre;
      mesh.scale.set(clip?.mirrored ? -pixel : pixel, -pixel, 1);
      // The middle of a frame of odd width is half a pixel off the grid that its edges must be on.
      const oddHalf = ((this.sheet.frames[index]?.sourceSize.w ?? 0) % 2) / 2;
      const feet = onMap(position);
      const nudge = camera.snap(feet.clone()).sub(feet);
      mesh.position.set(nudge.x + oddHalf * pixel, -nudge.y, 0);
      mesh.renderOrder = position.z;
      root.position.copy(position);
    };
    return { root, show };
  }
}

export async function loadSprite(url: URL, camera: ScrollingCamera): Promise<Art> {
  const sheet = await fetchJson<Sheet>(url);
  if (sheet.meta.image === undefined) throw new Error("The sheet's image is missing.");
  return new SpriteArt(sheet, await fetchPicture(new URL(sheet.meta.image, url)), camera);
}
