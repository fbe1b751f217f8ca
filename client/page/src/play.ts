// Puts the page together for a game that has been joined.
import type { Client, GameInfo } from "@statecast/client";
import { Group } from "three";
import { Cast } from "./characters/cast";
import { byId } from "./dom";
import { BigBars } from "./hud/big_bars";
import { PlayerCard, RoomCard } from "./hud/cards";
import { showConnection } from "./hud/connection";
import { showControls } from "./hud/controls";
import { Labels } from "./hud/labels";
import { hideNotice, warn } from "./hud/notice";
import { Roster } from "./hud/roster";
import { Aim } from "./input/aim";
import { bind, isAimed } from "./input/bindings";
import { Controller } from "./input/controller";
import { watchPointer } from "./input/pointer";
import type { InspectorHost } from "./inspector_host";
import { Picker } from "./picker";
import { Blockers } from "./stage/blockers";
import { FollowCamera } from "./stage/camera";
import { buildLevel } from "./stage/level";
import type { Stage } from "./stage/stage";

function openInspector(host: InspectorHost): void {
  import("./inspector").then(
    ({ mountInspector }) => {
      host.panel.hidden = false;
      mountInspector(host);
    },
    () => warn("The inspector could not be loaded."),
  );
}

/** Returns what draws a frame. */
export function play(stage: Stage, client: Client, game: GameInfo): (seconds: number) => void {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  const aims = game.controls.some(isAimed);
  const level = buildLevel(game.level);
  const blockers = new Blockers(game.level.blockers);
  const solids = new Group().add(level.solids, blockers.root);
  const camera = new FollowCamera(stage.camera, solids, aims ? "above" : "behind");
  const cast = new Cast(game, warn);
  const picker = new Picker(cast);
  const aim = new Aim(client, game, cast, camera);
  stage.scene.add(solids, ...level.land, cast.root, picker.ring, aim.mark);

  const bindings = bind(game.controls);
  const controller = new Controller(client, bindings, camera, aim);
  byId("view").classList.toggle("aims", aims);
  watchPointer(byId("view"), camera, aims, {
    onMove: (point) => aim.pointAt(point),
    onButton: (click, down) => controller.hold(click, down),
    onClick(point) {
      if (!aims || token !== null) picker.pick(camera.rayThrough(point));
    },
  });
  showControls(byId("controls"), bindings);
  const labels = new Labels(byId("labels"), game, (point) => camera.sees(point));
  const room = new RoomCard(byId("room"), game);
  const player = new PlayerCard(byId("player"), game);
  const roster = new Roster(byId("roster"), game.kinds);
  const bigBars = new BigBars(byId("big-bars"));
  hideNotice();

  const frameListeners: (() => void)[] = [];
  if (token !== null) {
    const onFrame = (listener: () => void) => void frameListeners.push(listener);
    openInspector({
      token,
      panel: byId("inspector"),
      scene: stage.scene,
      client,
      picked: picker,
      onFrame,
    });
  }

  let hasHadPlayer = false;
  return (seconds) => {
    controller.poll(seconds);
    cast.update(client);
    blockers.update(client, seconds);
    const own = cast.characters.get(game.player)?.sample;
    // Without this, a player would turn to an angle of 0 until the pointer first moved.
    if (own && !hasHadPlayer) aim.face(own.yaw);
    // The page watches from the origin until it has a player, as it will not during a pause.
    hasHadPlayer ||= own !== undefined;
    const waits = !hasHadPlayer && (game.player === 0 || client.isPaused);
    camera.follow(waits ? { position: { x: 0, y: 0, z: 0 }, yaw: 0 } : own, seconds);
    aim.update();
    picker.update();
    for (const listener of frameListeners) listener();
    stage.render(camera.target);
    const characters = [...cast.characters.values()];
    labels.update(characters, stage, picker.get());
    roster.update(characters);
    bigBars.update(characters);
    room.update(client.sample(game.room));
    player.update(own);
    showConnection(byId("connection"), client);
  };
}
