// Fetches a 2D game's JSON files and images.
import { NearestFilter, RepeatWrapping, Texture, type Vector3 } from "three";

export interface Picture {
  readonly texture: Texture;
  readonly width: number;
  readonly height: number;
  /** Pixels of this red, green and blue are transparent. */
  readonly colourKey?: Vector3;
}

/** Of a path on the server, which a proxy may serve under any folder. */
export const urlOf = (path: string) => new URL(`.${path}`, location.href);

async function request(url: URL): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.pathname} gave status ${response.status}.`);
  return response;
}

export const fetchJson = async <Json>(url: URL) => (await (await request(url)).json()) as Json;

export async function fetchPicture(url: URL): Promise<Picture> {
  const image = await createImageBitmap(await (await request(url)).blob(), {
    colorSpaceConversion: "none",
    premultiplyAlpha: "premultiply",
  });
  const texture = new Texture(image);
  texture.magFilter = texture.minFilter = NearestFilter;
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.generateMipmaps = false;
  texture.needsUpdate = true;
  return { texture, width: image.width, height: image.height };
}
