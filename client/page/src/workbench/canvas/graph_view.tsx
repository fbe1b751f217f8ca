// One tab of the canvas: a graph, with its live marks, its commands and its controls.
import { useReactFlow } from "@xyflow/react";
import { useMemo, useRef, useState } from "react";
import { AimLine } from "./arrows";
import { CommandMenu, CommandToolbar } from "./command_menu";
import { type Command, commandsFor } from "./commands";
import { Flow } from "./flow";
import { gestures } from "./gestures";
import { LayerMix } from "./layer_mix";
import type { Point } from "./layout/geometry";
import { describe, type Graph, isState, keyOf, type Part } from "./model/graph";
import { partByKey, partOf, selectionOf } from "./model/graph";
import { liveOf } from "./model/live";
import { type Marks, marksOf, partsWithBreakpoints } from "./model/marks";
import { problemsByPart } from "./model/problems";
import { NameInput, type Naming } from "./name_input";
import { elementId, MarksContext } from "./parts";
import type { MachineCanvasProps } from "./props";
import { Readout } from "./readout";
import { Search } from "./search";
import { useAim } from "./use_aim";
import { useCamera } from "./use_camera";
import { Regions, ViewControls } from "./view_controls";

interface Props extends MachineCanvasProps {
  readonly graph: Graph;
}

export function GraphView(props: Props) {
  const { graph, details, selection, onSelect, onForce, onToggleBreakpoint } = props;
  const editing = graph.layer === undefined ? props.editing : undefined;
  const flow = useReactFlow();
  const surface = useRef<HTMLDivElement>(null);
  const search = useRef<HTMLInputElement>(null);
  const [hovered, hover] = useState<string>();
  const [menu, setMenu] = useState<{ key: string; at: Point; isAtPointer: boolean }>();
  const [field, setField] = useState<{ naming: Naming; at: Point }>();

  const live = liveOf(graph, details);
  const selected = partOf(graph, selection);
  const camera = useCamera(graph, details?.id, live.leaves, selected);
  const aiming = useAim(graph, editing, camera.stopFollowing);
  const { drawing } = camera;
  const problems = useMemo(() => problemsByPart(graph, props.problems), [graph, props.problems]);
  const breakpoints = partsWithBreakpoints(graph, props.breakpoints);
  const aimedAt = aiming.progress?.target;
  const lastTaken = graph.layer === undefined ? props.lastTaken : live.fading;
  // The details change ten times a second, but the canvas is drawn again only if a mark does.
  const json = JSON.stringify(
    marksOf(graph, { live, lastTaken, breakpoints, problems, selected, aimedAt }),
  );
  const marks = useMemo(() => JSON.parse(json) as Marks, [json]);
  const canEdit = useMemo(
    () => editing && ((part: Part) => !editing.whyReadOnly(selectionOf(graph, part))),
    [editing, graph],
  );

  const selectedKey = selected && keyOf(selected);

  const focus = () => surface.current?.focus({ preventScroll: true });
  const select = (part: Part | undefined) => onSelect(part && selectionOf(graph, part));
  const cornerOf = (part: Part, edge: "top" | "bottom"): Point => {
    const rect = drawing?.places.get(keyOf(part));
    const { x = 0, y = 0 } = surface.current?.getBoundingClientRect() ?? {};
    if (!rect || part === graph.root) return { x: x + 8, y: y + 52 };
    return flow.flowToScreenPosition({
      x: rect.x,
      y: rect.y + (edge === "top" ? 0 : rect.height + 6),
    });
  };
  const commandsAt = (part: Part, at?: Point) =>
    commandsFor(part, {
      ...{ graph, camera, breakpoints, editing, onForce, onToggleBreakpoint },
      aim: (type) => aiming.begin({ type, from: part }),
      askName(naming) {
        camera.stopFollowing();
        setField({
          naming,
          at: naming.name ? cornerOf(part, "top") : (at ?? cornerOf(part, "bottom")),
        });
      },
    });
  const run = (command: Command | undefined) => {
    if (!command || command.whyNot !== undefined) return;
    focus();
    command.run();
  };
  const openMenu = (part: Part, at?: Point, isAtPointer = at !== undefined) =>
    setMenu({ key: keyOf(part), at: at ?? cornerOf(part, "bottom"), isAtPointer });
  const onFound = (part?: Part) => {
    focus();
    if (!part) return;
    if (aiming.progress) {
      aiming.finishAt(isState(part) ? part : undefined);
      return;
    }
    select(part);
    camera.centreOn(part);
  };

  const subject = (hovered === undefined ? undefined : partByKey(graph, hovered)) ?? selected;
  const menuPart = menu && partByKey(graph, menu.key);
  const menuCommands = menuPart ? commandsAt(menuPart, menu.isAtPointer ? menu.at : undefined) : [];
  const aimStart = aiming.progress && drawing?.places.get(keyOf(aiming.progress.from));
  const layer = graph.layer === undefined ? undefined : details?.layers[graph.layer];
  const editableArrow = selected && !isState(selected) && canEdit?.(selected);
  return (
    <MarksContext value={marks}>
      <div className="canvas-bar">
        <Search ref={search} graph={graph} onDone={onFound} />
        <ViewControls camera={camera} />
      </div>
      <div className="canvas-stage">
        <div
          ref={surface}
          className={`canvas-flow ${aiming.progress ? "is-aiming" : ""} ${aimedAt === graph.root ? "is-aimed-at" : ""}`}
          role="application"
          aria-label="State machine"
          aria-busy={!camera.isCurrent}
          aria-activedescendant={selectedKey && elementId(selectedKey)}
          tabIndex={0}
          {...gestures({
            ...{ graph, camera, aiming, selected, select, hover, run, openMenu },
            commandsFor: commandsAt,
            openSearch: () => search.current?.focus(),
          })}
        >
          <Flow
            layout={drawing?.layout}
            canEdit={canEdit}
            editableArrow={editableArrow ? selectedKey : undefined}
            onUserMove={camera.stopFollowing}
          >
            {aimStart && aiming.progress?.pointer && (
              <AimLine from={aimStart} to={aiming.progress.pointer} />
            )}
          </Flow>
        </div>
        <div className="canvas-top">
          {aiming.progress ? (
            <p className="canvas-card canvas-prompt" role="status">
              {aiming.progress.aim.prompt}. Escape cancels.
            </p>
          ) : (
            <CommandToolbar
              title={selected ? describe(selected) : ""}
              commands={commandsAt(selected ?? graph.root)}
              onRun={run}
              onMore={(at) => openMenu(selected ?? graph.root, at, false)}
            />
          )}
          <Regions camera={camera} leaves={live.leaves} />
        </div>
        {!camera.isCurrent && (
          <p className="canvas-card canvas-notice" role="status">
            {camera.failure ? `The machine cannot be laid out: ${camera.failure}` : "Laying out…"}
          </p>
        )}
        {subject && !aiming.progress && (
          <Readout
            graph={graph}
            part={subject}
            live={live}
            problems={problems.get(subject) ?? []}
          />
        )}
        {menu && menuCommands.length > 0 && (
          <CommandMenu
            at={menu.at}
            commands={menuCommands}
            onRun={run}
            onClose={(byKey) => (byKey ? focus() : setMenu(undefined))}
          />
        )}
        {field && (
          <NameInput
            {...field}
            onClose={(hadFocus) => {
              setField(undefined);
              if (hadFocus) focus();
            }}
          />
        )}
      </div>
      {layer && <LayerMix graph={graph} layer={layer} />}
    </MarksContext>
  );
}
