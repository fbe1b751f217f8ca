// Looks up what the JSON Schema of `statecast schema` allows under some keys.

export interface Schema {
  readonly $ref?: string;
  readonly description?: string;
  readonly definitions?: Readonly<Record<string, Schema>>;
  /** A key that is false is forbidden. */
  readonly properties?: Readonly<Record<string, Schema | boolean>>;
  readonly additionalProperties?: Schema | boolean;
  readonly items?: Schema;
  readonly allOf?: readonly Schema[];
  readonly anyOf?: readonly Schema[];
  readonly enum?: readonly unknown[];
  readonly const?: unknown;
}

/** A definition's name, and then the keys that lead down from it. Lists are passed through. */
export type SchemaPath = readonly string[];

export const referenceTo = (definition: string) => `#/definitions/${definition}`;

/** The schemas, and all that they refer to or offer as alternatives or as items. */
function expand(root: Schema, schemas: readonly Schema[]): Schema[] {
  const found = new Set(schemas);
  for (const { $ref, items, allOf = [], anyOf = [] } of found) {
    const target = $ref && root.definitions?.[$ref.slice(referenceTo("").length)];
    for (const inner of [target, items, ...allOf, ...anyOf]) if (inner) found.add(inner);
  }
  return [...found];
}

/** Every schema that a value at the path may match. */
export function schemasAt(root: Schema, [definition = "", ...keys]: SchemaPath): Schema[] {
  const under = ({ properties = {}, additionalProperties }: Schema, key: string) => {
    const inner = Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
    return typeof inner === "object" ? inner : [];
  };
  return keys.reduce(
    (schemas, key) =>
      expand(
        root,
        schemas.flatMap((schema) => under(schema, key)),
      ),
    expand(root, [{ $ref: referenceTo(definition) }]),
  );
}

/** The keys that any of the schemas allows, each with its description. */
export function keysOf(schemas: readonly Schema[]): Map<string, string> {
  const keys = schemas.flatMap(({ properties = {} }) => Object.entries(properties));
  return new Map(
    keys.flatMap(([key, inner]) =>
      typeof inner === "object" ? [[key, inner.description ?? ""]] : [],
    ),
  );
}
