// A weight from 0 to 1, as a bar.
import type { CSSProperties } from "react";

export function percent(weight: number): string {
  return `${Math.round(100 * weight)}%`;
}

export function Meter({ label, weight }: { label: string; weight: number }) {
  return (
    <span
      className="canvas-meter"
      role="meter"
      aria-label={label}
      aria-valuenow={Math.round(100 * weight)}
      style={{ "--share": percent(weight) } as CSSProperties}
    />
  );
}
