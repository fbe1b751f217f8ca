// The field in which a state is named, in its place on the canvas.
import { useLayoutEffect, useRef, useState } from "react";
import type { Point } from "./layout/geometry";
import type { GraphState } from "./model/graph";
import { keepInside } from "./overlay";

export interface Naming {
  readonly near: GraphState;
  /** Empty for a new state. */
  readonly name: string;
  /** Resolves to whether the name was taken. */
  save(name: string): Promise<boolean>;
}

interface Props {
  readonly naming: Naming;
  /** On screen. */
  readonly at: Point;
  readonly onClose: (hadFocus: boolean) => void;
}

export function NameInput({ naming, at, onClose }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const [phase, setPhase] = useState<"typing" | "saving" | "refused">("typing");
  useLayoutEffect(() => {
    keepInside(input.current, at);
    input.current?.focus();
    input.current?.select();
  }, [at]);

  const close = () => onClose(document.activeElement === input.current);
  // A name that is refused stays in the field, to be corrected.
  const save = async (name: string) => {
    if (name === "" || name === naming.name) {
      close();
      return;
    }
    setPhase("saving");
    if (await naming.save(name)) close();
    else setPhase("refused");
  };
  return (
    <input
      ref={input}
      className="canvas-name"
      aria-label="State name"
      aria-invalid={phase === "refused"}
      placeholder="Name"
      defaultValue={naming.name}
      readOnly={phase === "saving"}
      spellCheck={false}
      onChange={() => setPhase("typing")}
      onBlur={({ target }) => {
        if (phase === "typing" && document.hasFocus()) void save(target.value.trim());
        else if (phase === "refused") close();
      }}
      onKeyDown={({ key, currentTarget, nativeEvent }) => {
        if (phase === "saving" || nativeEvent.isComposing) return;
        if (key === "Enter") void save(currentTarget.value.trim());
        if (key !== "Escape") return;
        currentTarget.value = naming.name;
        close();
      }}
    />
  );
}
