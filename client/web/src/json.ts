// Values to and from the JSON of the HTTP routes, in which a vector is a list.
import type { Values } from "./messages.js";
import type { Value } from "./sample.js";

/** Of whatever a server has sent: anything but an object has none. */
export const fieldsOf = (json: unknown) =>
  (typeof json === "object" && json !== null ? json : {}) as Record<string, unknown>;

export function valuesToJson(values: Values): object {
  return Object.fromEntries(
    Object.entries(values).flatMap(([name, value]) => {
      if (value === null || value === undefined) return [];
      return [[name, typeof value === "object" ? [value.x, value.y, value.z] : value]];
    }),
  );
}

function valueOf(json: unknown): Value | undefined {
  if (typeof json === "number" || typeof json === "boolean" || typeof json === "string")
    return json;
  const [x, y, z] = Array.isArray(json) ? (json as unknown[]) : [];
  const isVector = typeof x === "number" && typeof y === "number" && typeof z === "number";
  return isVector ? { x, y, z } : undefined;
}

/** Leaves out those of a type that this version does not know. */
export function valuesFromJson(json: unknown): Record<string, Value> {
  return Object.fromEntries(
    Object.entries(fieldsOf(json)).flatMap(([name, each]) => {
      const value = valueOf(each);
      return value === undefined ? [] : [[name, value]];
    }),
  );
}
