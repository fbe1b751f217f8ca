// Reading bytes that cannot be trusted. FlatBuffers has no verifier for JavaScript, so each read
// is checked as it is made.
import { ByteBuffer, type Encoding } from "flatbuffers";
import { limits } from "./limits.js";

/** The server sent something that the protocol does not allow. */
export class FrameError extends Error {}

export function check(condition: boolean, problem: string): asserts condition {
  if (!condition) throw new FrameError(problem);
}

export function required<T>(field: T | null | undefined, problem = "a field is missing"): T {
  check(field !== null && field !== undefined, problem);
  return field;
}

/** Runs `read`, and puts `place` before the message of any FrameError. */
export function within<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof FrameError ? new FrameError(`${place}: ${error.message}`) : error;
  }
}

/** The items of a vector, from its generated accessors. */
export function listOf<T>(length: number, item: (index: number) => T | null): T[] {
  return Array.from({ length }, (_, index) => required(item(index)));
}

/** Roughly what the copy of one item of a vector takes. */
const itemBytes = 32;

/** Any read may throw FrameError. The wider reads of a ByteBuffer are made of these. */
export class CheckedBuffer extends ByteBuffer {
  /** Many offsets may lead to one string or vector, so a small buffer can stand for a vast copy. */
  private budgetBytes = 4 * limits.serverMessageBytes;

  constructor(bytes: Uint8Array) {
    check(bytes.length <= limits.serverMessageBytes, "it is too large");
    super(bytes);
  }

  override readUint8(offset: number): number {
    return super.readUint8(this.inside(offset, 1));
  }

  override readUint16(offset: number): number {
    return super.readUint16(this.inside(offset, 2));
  }

  override readInt32(offset: number): number {
    return super.readInt32(this.inside(offset, 4));
  }

  override __vector_len(offset: number): number {
    return this.spend(offset, itemBytes);
  }

  override __string(offset: number, encoding?: Encoding): string | Uint8Array {
    this.spend(offset, 1);
    return super.__string(offset, encoding);
  }

  private inside(offset: number, bytes: number): number {
    check(
      bytes >= 0 && offset >= 0 && offset + bytes <= this.capacity(),
      "it is not a valid buffer",
    );
    return offset;
  }

  /** Gives the length of the vector or string that `offset` leads to. */
  private spend(offset: number, bytesEach: number): number {
    const length = super.__vector_len(offset);
    this.inside(this.__vector(offset), length);
    this.budgetBytes -= length * bytesEach;
    check(this.budgetBytes >= 0, "it is too large");
    return length;
  }
}
