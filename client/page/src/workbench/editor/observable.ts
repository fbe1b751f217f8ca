// A value that lives outside React, and that components can follow.
import { useSyncExternalStore } from "react";

export class Observable<T> {
  private readonly listeners = new Set<() => void>();

  constructor(private value: T) {}

  readonly get = () => this.value;

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  set(value: T): void {
    this.value = value;
    for (const listener of this.listeners) listener();
  }
}

export const useObservable = <T>({ subscribe, get }: Observable<T>) =>
  useSyncExternalStore(subscribe, get);
