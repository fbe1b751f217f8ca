// The shape of what `statecast types` prints. By itself it allows any name, and any value.
import type { ControlType } from "./game.js";
import type { Scalar, Value } from "./sample.js";

type Fields = Readonly<Record<string, Value>>;
type Scalars = Readonly<Record<string, Scalar>>;

interface KindTypes {
  readonly states: string;
  readonly variables: Fields;
}

export interface GameTypes {
  readonly kinds: Readonly<Record<string, KindTypes>>;
  /** The names of the controls of each type. */
  readonly controls: Readonly<Record<ControlType, string>>;
  readonly messages: Readonly<Record<string, Scalars>>;
  /** The kinds' triggers are among them. */
  readonly events: Readonly<Record<string, Fields>>;
  readonly parameters: Scalars;
  readonly roomParameters: Scalars;
  /** The visible columns of each table. */
  readonly tables: Readonly<Record<string, Scalars>>;
}

export type NameOf<T> = T extends unknown ? keyof T & string : never;
export type KindName<G extends GameTypes> = keyof G["kinds"] & string;

/** An object that leaves out a field called "constructor" still seems to the compiler to have one. */
type Inherited<Name, Base = typeof Object.prototype> = Name extends keyof Base ? Base[Name] : never;

/** Values for these fields. One that is left out, null or undefined takes its default. */
export type Given<F extends Fields> = [keyof F] extends [never]
  ? Readonly<Record<string, never>>
  : { readonly [Name in keyof F]?: F[Name] | Inherited<Name> | null | undefined };

export type ValueMap<F extends Fields> = string extends keyof F
  ? ReadonlyMap<string, Value>
  : FieldMap<F>;

declare const fields: unique symbol;
type FieldsOf<Map> = Map extends { readonly [fields]?: infer F } ? F : never;
type ValueIn<F, Name> = F extends unknown ? F[Name & keyof F] : never;

/** Its methods go by `this`, so that they can also be called before a sample's kind is known. */
interface FieldMap<F extends Fields> extends Omit<ReadonlyMap<string, Value>, "get" | "has"> {
  /** For the compiler alone. */
  readonly [fields]?: F;
  get<Self, Name extends NameOf<FieldsOf<Self>>>(
    this: Self,
    name: Name,
  ): ValueIn<FieldsOf<Self>, Name> | undefined;
  has<Self>(this: Self, name: NameOf<FieldsOf<Self>>): boolean;
}
