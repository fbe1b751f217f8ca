// The commands as a toolbar and as a menu.
import { type KeyboardEvent, useLayoutEffect, useRef } from "react";
import type { Command } from "./commands";
import type { Point } from "./layout/geometry";
import { keepInside } from "./overlay";

interface ToolbarProps {
  readonly title: string;
  readonly commands: readonly Command[];
  readonly onRun: (command: Command) => void;
  readonly onMore: (at: Point) => void;
}

export function CommandToolbar({ title, commands, onRun, onMore }: ToolbarProps) {
  if (commands.length === 0) return null;
  const buttons = commands.filter(({ isCommon }) => isCommon);
  return (
    <div className="canvas-card canvas-commands" role="toolbar" aria-label="Selection">
      {title && <b title={title}>{title}</b>}
      {buttons.map((command) => (
        <button
          key={command.name}
          aria-pressed={command.isOn}
          disabled={command.whyNot !== undefined}
          title={command.whyNot}
          // The first click of a double click may select a state, and so put Force under the second.
          onClick={({ detail }) => detail < 2 && onRun(command)}
        >
          {command.name}
        </button>
      ))}
      {buttons.length < commands.length && (
        <button
          aria-label="More commands"
          title="More commands"
          aria-haspopup="menu"
          onClick={({ currentTarget }) => {
            const { left, bottom } = currentTarget.getBoundingClientRect();
            onMore({ x: left, y: bottom + 4 });
          }}
        >
          ⋯
        </button>
      )}
    </div>
  );
}

interface MenuProps {
  /** On screen. */
  readonly at: Point;
  readonly commands: readonly Command[];
  readonly onRun: (command: Command) => void;
  readonly onClose: (byKey: boolean) => void;
}

export function CommandMenu({ at, commands, onRun, onClose }: MenuProps) {
  const menu = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    keepInside(menu.current, at);
    // Not its first item, which a stray Enter would run.
    menu.current?.focus();
  }, [at]);

  const onKeyDown = (event: KeyboardEvent) => {
    const items = [...event.currentTarget.querySelectorAll("button")];
    const index = items.findIndex((item) => item === event.target);
    const next = {
      ArrowDown: (index + 1) % items.length,
      ArrowUp: Math.max(index, 0) - 1,
      Home: 0,
      End: -1,
    }[event.key];
    if (event.key === "Escape") onClose(true);
    if (next === undefined) return;
    event.preventDefault();
    items.at(next)?.focus();
  };
  const whyNot = commands.find((command) => command.whyNot !== undefined)?.whyNot;
  return (
    <div
      ref={menu}
      className="canvas-card canvas-menu"
      role="menu"
      aria-label="Commands"
      tabIndex={-1}
      onKeyDown={onKeyDown}
      // Safari gives a clicked button no focus, so the menu would close before the click.
      onMouseDown={(event) => event.preventDefault()}
      onBlur={({ currentTarget, relatedTarget }) => {
        if (!currentTarget.contains(relatedTarget)) onClose(false);
      }}
    >
      {commands.map((command, i) => (
        <button
          key={i}
          role={command.isOn === undefined ? "menuitem" : "menuitemcheckbox"}
          aria-checked={command.isOn}
          aria-disabled={command.whyNot !== undefined}
          aria-keyshortcuts={command.key}
          onClick={() => onRun(command)}
        >
          {command.name}
          <kbd aria-hidden>{command.key}</kbd>
        </button>
      ))}
      {whyNot && <p>{whyNot}</p>}
    </div>
  );
}
