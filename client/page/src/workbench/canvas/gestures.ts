// What clicks, drags and keys on the canvas do. None of them changes the live game.
import type { HTMLAttributes, KeyboardEvent, MouseEvent, SyntheticEvent } from "react";
import type { AimType } from "./aims";
import type { Command } from "./commands";
import type { Point } from "./layout/geometry";
import { neighbour } from "./layout/places";
import { type Graph, isState, keyOf, type Part, partByKey } from "./model/graph";
import type { Aiming } from "./use_aim";
import type { Camera } from "./use_camera";
import { zoomStep } from "./view_controls";

export interface GestureContext {
  readonly graph: Graph;
  readonly camera: Camera;
  readonly aiming: Aiming;
  readonly selected: Part | undefined;
  readonly select: (part: Part | undefined) => void;
  readonly hover: (key: string | undefined) => void;
  readonly commandsFor: (part: Part, at?: Point) => Command[];
  readonly run: (command: Command | undefined) => void;
  /** At a point on screen, or else at the part. */
  readonly openMenu: (part: Part, at?: Point) => void;
  readonly openSearch: () => void;
}

const directions: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

function attribute({ target }: SyntheticEvent, name: string): string | undefined {
  const element = target instanceof Element ? target.closest(`[${name}]`) : null;
  return element?.getAttribute(name) ?? undefined;
}

const pointOf = ({ clientX: x, clientY: y }: MouseEvent): Point => ({ x, y });

export function gestures(context: GestureContext): HTMLAttributes<HTMLElement> {
  const { graph, camera, aiming, selected, select, commandsFor, run } = context;
  const partAt = (event: SyntheticEvent) => {
    const key = attribute(event, "data-part");
    return key === undefined ? undefined : partByKey(graph, key);
  };
  const pick = (part: Part | undefined) => {
    select(part);
    if (part) camera.leaveInPlace(part);
  };
  return {
    onPointerOver: (event) => context.hover(attribute(event, "data-part")),
    onPointerLeave: () => context.hover(undefined),
    onPointerDown(event) {
      const [from, type] = [partAt(event), attribute(event, "data-drag") as AimType | undefined];
      aiming.press(pointOf(event), event.button === 0 && from && type ? { type, from } : undefined);
    },
    onClick(event) {
      const [part, under] = [partAt(event), aiming.stateAt(pointOf(event))];
      event.currentTarget.focus({ preventScroll: true });
      if (aiming.wasDragged()) return;
      if (aiming.progress) aiming.finishAt(under);
      else if (part && isState(part) && attribute(event, "data-fold")) camera.toggleFold(part);
      else if (part || under) pick(part);
    },
    onDoubleClick(event) {
      const [part, at] = [partAt(event), pointOf(event)];
      const subject = part ?? aiming.stateAt(at);
      if (!subject || attribute(event, "data-fold")) return;
      // On a part it renames, or else does as Enter does. On empty space it adds a state there.
      const keys = part ? ["F2", "Enter"] : [subject === graph.root ? "n" : "i"];
      const commands = commandsFor(subject, part ? undefined : at).filter(({ whyNot }) => !whyNot);
      run(keys.flatMap((key) => commands.filter((command) => command.key === key))[0]);
    },
    onContextMenu(event) {
      event.preventDefault();
      aiming.cancel();
      if (event.target === event.currentTarget) {
        context.openMenu(selected ?? graph.root);
        return;
      }
      const part = partAt(event) ?? aiming.stateAt(pointOf(event));
      if (!part) return;
      pick(part === graph.root ? undefined : part);
      context.openMenu(part, pointOf(event));
    },
    onKeyDown(event) {
      const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
      const action = isPlain && event.target === event.currentTarget && actionOf(event, context);
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    },
  };
}

function actionOf({ key, repeat }: KeyboardEvent, context: GestureContext) {
  const { graph, camera, aiming, selected, select } = context;
  const direction = directions[key];
  if (direction) return () => step(direction, context);
  const viewing: Partial<Record<string, () => void>> = {
    Escape: () => (aiming.progress ? aiming.cancel() : select(undefined)),
    "/": context.openSearch,
    "+": () => camera.zoomBy(zoomStep),
    "=": () => camera.zoomBy(zoomStep),
    "-": () => camera.zoomBy(1 / zoomStep),
    "0": () => camera.fit(),
    f: () => camera.startFollowing(),
  };
  if (viewing[key]) return viewing[key];
  if (aiming.progress) {
    const state = selected && isState(selected) ? selected : graph.root;
    return key === "Enter" && (() => aiming.finishAt(state));
  }
  // A Mac's delete key is Backspace.
  const name = key === "Backspace" ? "Delete" : key;
  const command = context.commandsFor(selected ?? graph.root).find((each) => each.key === name);
  return command && !repeat && (() => context.run(command));
}

function step(direction: Point, { graph, camera, selected, select }: GestureContext): void {
  const places = camera.drawing?.places;
  if (!places) return;
  const from = selected && places.get(keyOf(selected));
  const key = from && neighbour(places, from, direction);
  if (key !== undefined) select(partByKey(graph, key));
  else if (!from) select(camera.followed ?? graph.root.children[0]);
}
