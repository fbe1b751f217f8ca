// The player's controls, and when to send them.
import type { Control, Definitions } from "./definitions.js";
import { clamp, wrap } from "./fixed.js";
import type { ControlType, Entity } from "./game.js";
import { limits } from "./limits.js";
import type { Vector } from "./sample.js";

/** Seconds. The server drops a client that says nothing. */
const keepAlive = 0.5;
const fullAxis = 10_000;

export interface InputState {
  /** Each without the zeros at its end. */
  readonly axes: number[];
  readonly numbers: number[];
  readonly held: number;
  readonly pressed: number;
  readonly released: number;
}

function trimmed(values: readonly number[]): number[] {
  const kept = [...values];
  while (kept.at(-1) === 0) kept.pop();
  return kept;
}

export class InputPacer {
  private readonly axes = Array<number>(limits.axes).fill(0);
  private readonly numbers = Array<number>(limits.inputNumbers).fill(0);
  private held = 0;
  private pressed = 0;
  private released = 0;
  private changed = false;
  private earliest = -Infinity;
  private latest = -Infinity;

  constructor(
    private readonly game: Definitions,
    private readonly onEveryTick: boolean,
  ) {}

  setButton(name: string, down: boolean): boolean {
    const control = this.find(name, "button");
    if (!control) return false;
    const bit = 1 << control.index;
    if (down === ((this.held & bit) !== 0)) return true;
    this.held ^= bit;
    if (down) this.pressed |= bit;
    else this.released |= bit;
    this.changed = true;
    return true;
  }

  /** Sets the one value of an axis, or the two of a stick. */
  setAxes(name: string, type: ControlType, values: readonly number[]): boolean {
    return this.set(
      name,
      type,
      this.axes,
      values.map((value) => clamp(value, -1, 1) * fullAxis),
    );
  }

  setAngle(name: string, degrees: number): boolean {
    return this.set(name, "angle", this.numbers, [wrap(Math.round(1000 * degrees), 360_000)]);
  }

  setPoint(name: string, { x, y, z }: Vector): boolean {
    const millimetres = [x, y, z].map(
      (each) => 1000 * clamp(each, -limits.worldMetres, limits.worldMetres),
    );
    return this.set(name, "point", this.numbers, millimetres);
  }

  setEntity(name: string, entity: Entity): boolean {
    return this.set(name, "entity", this.numbers, [entity]);
  }

  /** The stick of that name, or the first one. It is at rest if there is none. */
  stick(name: string | undefined): { x: number; z: number } {
    const control = this.game.controls.find(
      (each) => each.type === "stick" && each.name === (name ?? each.name),
    );
    const [x = 0, z = 0] = control ? this.axes.slice(control.index) : [];
    return { x: x / fullAxis, z: z / fullAxis };
  }

  /** Makes an input due, for a connection that has had none. */
  repeat(): void {
    this.changed = true;
  }

  /** Takes over the controls that have the same name and type in another epoch's game. */
  inherit(earlier: InputPacer): void {
    for (const { name, type, index, places } of this.game.controls) {
      const from = earlier.find(name, type)?.index;
      if (from === undefined) continue;
      if (type === "button") {
        for (const bits of ["held", "pressed", "released"] as const)
          this[bits] |= ((earlier[bits] >>> from) & 1) << index;
      } else {
        const list = type === "axis" || type === "stick" ? "axes" : "numbers";
        this[list].splice(index, places, ...earlier[list].slice(from, from + places));
      }
    }
    this.repeat();
  }

  /** The input to send at `now`, if one is due. */
  take(now: number): InputState | undefined {
    const wanted = this.onEveryTick || this.changed || now >= this.latest;
    if (!wanted || now < this.earliest) return undefined;
    // Half a tick of slack keeps a caller that polls about once a tick from missing every other one.
    const period = 1 / this.game.tickRate;
    this.earliest = Math.max(this.earliest + period, now + period / 2);
    this.latest = now + keepAlive;

    const { held, pressed, released } = this;
    const input = {
      axes: trimmed(this.axes),
      numbers: trimmed(this.numbers),
      held,
      pressed,
      released,
    };
    this.pressed = this.released = 0;
    this.changed = false;
    return input;
  }

  private set(
    name: string,
    type: ControlType,
    places: number[],
    values: readonly number[],
  ): boolean {
    const control = this.find(name, type);
    if (!control) return false;
    values.forEach((value, offset) => {
      // This makes NaN 0, and gives an entity's 32 bits as a signed number.
      const whole = Math.round(value) | 0;
      this.changed ||= whole !== places[control.index + offset];
      places[control.index + offset] = whole;
    });
    return true;
  }

  private find(name: string, type: ControlType): Control | undefined {
    return this.game.controls.find((control) => control.name === name && control.type === type);
  }
}
