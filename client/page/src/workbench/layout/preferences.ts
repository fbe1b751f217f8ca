// Settings that the browser remembers from one visit to the next.
import { useCallback, useEffect, useState } from "react";

/** A stored value of the wrong type is ignored, as is a storage that the browser forbids. */
function load<Values extends object>(item: string, usual: Values): Values {
  try {
    const stored = JSON.parse(localStorage.getItem(item) ?? "{}") as Record<string, unknown>;
    const entries = Object.entries(usual).map(([name, value]: [string, unknown]) => [
      name,
      typeof stored[name] === typeof value ? stored[name] : value,
    ]);
    return Object.fromEntries(entries) as Values;
  } catch {
    return usual;
  }
}

export function usePreferences<Values extends object>(name: string, usual: Values) {
  const item = `statecast workbench ${name}`;
  const [values, setValues] = useState(() => load(item, usual));
  useEffect(() => {
    try {
      localStorage.setItem(item, JSON.stringify(values));
    } catch {
      // They then last only as long as the page.
    }
  }, [item, values]);
  const change = useCallback(
    (changes: Partial<Values>) => setValues((last) => ({ ...last, ...changes })),
    [],
  );
  return [values, change] as const;
}
