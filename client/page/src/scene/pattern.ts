// Procedural textures, since the page has no image files.
import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  RepeatWrapping,
  type Texture,
} from "three";

/** A grey texture, from its brightness at each point of the unit square. */
export function pattern(brightness: (u: number, v: number) => number): Texture {
  const size = 256;
  const pixels = new Uint8Array(4 * size * size);
  for (let i = 0; i < size * size; i++) {
    pixels.fill(255 * brightness((i % size) / size, Math.floor(i / size) / size), 4 * i, 4 * i + 4);
  }
  const texture = new DataTexture(pixels, size, size);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.needsUpdate = true;
  return texture;
}
