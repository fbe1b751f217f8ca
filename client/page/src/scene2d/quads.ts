// Draws rectangles cut from a picture, with sharp pixels and nothing from beyond their edges.
import {
  BufferGeometry,
  CustomBlending,
  DoubleSide,
  Float32BufferAttribute,
  OneFactor,
  ShaderMaterial,
  type Texture,
  Vector2,
  Vector3,
  Vector4,
} from "three";
import type { Picture } from "./files";

/** In pixels, right and down. */
export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** The top bits of a Tiled gid. The diagonal flip, which swaps X and Y, comes first. */
export const flips = { horizontal: 1 << 31, vertical: 1 << 30, diagonal: 1 << 29 };

export interface Quad extends Rectangle {
  /** The part of the picture that it shows. Beyond its edges, the picture repeats. */
  readonly source: Rectangle;
  /** Bits of `flips`. */
  readonly flipped?: number;
  /** Radians clockwise, about a pivot. */
  readonly rotation?: { readonly angle: number; readonly pivot: Vector2 };
}

const corners = [new Vector2(0, 0), new Vector2(1, 0), new Vector2(0, 1), new Vector2(1, 1)];
const cornersOfTriangles = [0, 2, 1, 1, 2, 3];

/** In pixels, with Y down. The quads are drawn in order. */
export function quadGeometry(quads: readonly Quad[]): BufferGeometry {
  const attribute = (size: number) => new Float32BufferAttribute(4 * quads.length * size, size);
  const [position, texel, limits] = [attribute(3), attribute(2), attribute(4)];
  const indices: number[] = [];
  const point = new Vector2();
  quads.forEach(({ x, y, width, height, source, flipped = 0, rotation }, index) => {
    for (const corner of cornersOfTriangles) indices.push(4 * index + corner);
    const [right, bottom] = [source.x + source.width, source.y + source.height];
    corners.forEach((corner, i) => {
      const vertex = 4 * index + i;
      point.set(x + corner.x * width, y + corner.y * height);
      if (rotation) point.rotateAround(rotation.pivot, rotation.angle);
      position.setXY(vertex, point.x, point.y);
      const u = flipped & flips.horizontal ? 1 - corner.x : corner.x;
      const v = flipped & flips.vertical ? 1 - corner.y : corner.y;
      if (flipped & flips.diagonal) point.set(v, u);
      else point.set(u, v);
      texel.setXY(vertex, source.x + point.x * source.width, source.y + point.y * source.height);
      limits.setXYZW(vertex, source.x + 0.5, source.y + 0.5, right - 0.5, bottom - 0.5);
    });
  });
  return new BufferGeometry()
    .setAttribute("position", position)
    .setAttribute("texel", texel)
    .setAttribute("limits", limits)
    .setIndex(indices);
}

const vertexShader = `
  attribute vec2 texel;
  attribute vec4 limits;
  varying vec2 vTexel;
  flat varying vec4 vLimits;
  void main() {
    vTexel = texel;
    vLimits = limits;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

/** A shrunken picture is averaged here, since mipmaps would mix a tile with its neighbours. */
const fragmentShader = `
  uniform sampler2D picture;
  uniform vec2 size;
  uniform vec4 tint;
  uniform vec3 colourKey;
  varying vec2 vTexel;
  flat varying vec4 vLimits;

  vec4 colourAt(vec2 texel) {
    vec4 colour = textureLod(picture, clamp(texel, vLimits.xy, vLimits.zw) / size, 0.0);
    return all(lessThan(abs(colour.rgb - colourKey), vec3(0.002))) ? vec4(0.0) : colour;
  }

  void main() {
    vec2 footprint = fwidth(vTexel);
    float taps = clamp(round(max(footprint.x, footprint.y)), 1.0, 4.0);
    vec4 sum = vec4(0.0);
    for (float y = 0.5; y < taps; y++) {
      for (float x = 0.5; x < taps; x++)
        sum += colourAt(vTexel + (vec2(x, y) / taps - 0.5) * footprint);
    }
    gl_FragColor = sum / (taps * taps) * vec4(tint.rgb * tint.a, tint.a);
  }`;

/** Colours stay in sRGB throughout, so they blend as they do in Tiled and Aseprite. */
export class QuadMaterial extends ShaderMaterial {
  /** Where `dispose` of disposal.ts looks for it. */
  readonly texture: Texture;

  constructor(picture: Picture, tint = new Vector4(1, 1, 1, 1)) {
    const { texture, width, height, colourKey = new Vector3(-1, -1, -1) } = picture;
    super({
      vertexShader,
      fragmentShader,
      uniforms: {
        picture: { value: texture },
        size: { value: new Vector2(width, height) },
        tint: { value: tint },
        colourKey: { value: colourKey },
      },
      side: DoubleSide,
      depthWrite: false,
      blending: CustomBlending,
      blendSrc: OneFactor,
    });
    this.texture = texture;
  }
}
