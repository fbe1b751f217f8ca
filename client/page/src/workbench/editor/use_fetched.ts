// Fetches from an admin route for a component.
import { useEffect, useState } from "react";
import { explain } from "../api/admin";
import type { Routes } from "./disk";

interface Fetched<T, Version> {
  readonly path: string;
  /** The version that it was fetched for. It may be an old one while the next is on its way. */
  readonly version: Version;
  readonly answer?: T;
  readonly error?: string;
}

/** Fetches again whenever `version` changes. Without a path it fetches nothing. */
export function useFetched<T, Version>(routes: Routes, path: string | undefined, version: Version) {
  const [fetched, setFetched] = useState<Fetched<T, Version>>();
  useEffect(() => {
    if (path === undefined) return;
    let isWanted = true;
    void routes
      .get<T>(path)
      .then(
        (answer) => ({ answer }),
        (error: unknown) => ({ error: explain(error) }),
      )
      .then((result) => isWanted && setFetched({ path, version, ...result }));
    return () => void (isWanted = false);
  }, [routes, path, version]);
  return fetched?.path === path ? fetched : undefined;
}
