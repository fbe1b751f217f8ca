// Pixel art as text, with a letter for each pixel: to make images, and to read what the page draws.
import { deflateSync, gzipSync } from "node:zlib";
import type { Page } from "playwright-core";

/** "." is transparent in an image, and on the page it is the map's background. */
const palette: Readonly<Record<string, number>> = {
  ".": 0x000000,
  R: 0xff0000,
  G: 0x00ff00,
  B: 0x0000ff,
  Y: 0xffff00,
  C: 0x00ffff,
  M: 0xff00ff,
  W: 0xffffff,
  r: 0x800000,
  w: 0x808080,
};

export const rowsOf = (art: string) => art.trim().split(/\s+/);

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  // Node 18 has no CRC-32 but that in gzip's trailer.
  const crc = gzipSync(body).subarray(-8).readUInt32LE();
  return Buffer.concat([uint32(data.length), body, uint32(crc)]);
}

export function png(art: string): Buffer {
  const rows = rowsOf(art);
  const pixel = (letter: string) =>
    uint32((palette[letter] ?? 0) * 256 + (letter === "." ? 0 : 255));
  const unfiltered = Buffer.of(0);
  const lines = rows.flatMap((row) => [unfiltered, ...Array.from(row, pixel)]);
  const rgba = Buffer.of(8, 6, 0, 0, 0);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.concat([uint32(rows[0]?.length ?? 0), uint32(rows.length), rgba])),
    chunk("IDAT", deflateSync(Buffer.concat(lines))),
    chunk("IEND", Buffer.of()),
  ]);
}

/** The next frame, as rows of letters. A colour that is not in the palette is "?". */
export function screenOf(page: Page): Promise<string[]> {
  return page.evaluate(async (colours) => {
    // The page asked first, so it has drawn by then.
    await new Promise(requestAnimationFrame);
    const view = document.getElementById("view") as HTMLCanvasElement;
    const { width, height } = view;
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy?.drawImage(view, 0, 0);
    const bytes = copy?.getImageData(0, 0, width, height).data ?? [];
    // Half of 255 may round either way.
    const letterAt = (start: number) =>
      colours.find(([, colour]) =>
        [16, 8, 0].every(
          (bit, i) => Math.abs(((colour >> bit) & 255) - (bytes[start + i] ?? 0)) < 2,
        ),
      )?.[0] ?? "?";
    return Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => letterAt(4 * (y * width + x))).join(""),
    );
  }, Object.entries(palette));
}

/** The next frame, without the background round its edges. */
export async function pictureOf(page: Page): Promise<string[]> {
  const rows = rowsOf((await screenOf(page)).join("\n").replace(/^[.\n]*\n|\n[.\n]*$/g, ""));
  const drawn = rows.filter((row) => /[^.]/.test(row));
  const left = Math.min(...drawn.map((row) => row.search(/[^.]/)));
  const right = Math.max(...drawn.map((row) => row.search(/\.*$/)));
  return rows.map((row) => row.slice(left, right));
}

/** With each pixel `scale` times as wide and as high. */
export const enlarged = (art: string, scale: number) =>
  rowsOf(art).flatMap((row) =>
    Array<string>(scale).fill(row.replace(/./g, (letter) => letter.repeat(scale))),
  );
