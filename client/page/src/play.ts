// Puts the page together for a game that has been joined, and again when that is reloaded.
import type { Client, Entity, GameInfo } from "@statecast/client";
import { Group, type Vector2, type Vector3 } from "three";
import { CharacterManager } from "./characters/character_manager";
import { byId } from "./dom";
import { Hud } from "./hud/hud";
import { hideModal, warn } from "./hud/modal";
import { Aim } from "./input/aim";
import { bind, isAimed } from "./input/bindings";
import { Controller } from "./input/controller";
import { watchGestures } from "./input/gestures";
import { watchPointer } from "./input/pointer";
import type { InspectorHost } from "./inspector_host";
import { Picker } from "./picker";
import { type Destination, joinedBy } from "./rooms/link";
import { Blockers } from "./scene/blockers";
import { FollowCamera, type Subject } from "./scene/camera";
import { Cutaway } from "./scene/cutaway";
import { buildLevel } from "./scene/level";
import type { SceneRenderer } from "./scene/scene_renderer";

function openInspector(host: InspectorHost): void {
  import("./inspector").then(
    ({ mountInspector }) => {
      host.panel.hidden = false;
      mountInspector(host);
    },
    () => warn("The inspector could not be loaded."),
  );
}

/** The parts that are rebuilt for each version of the game. */
interface GameView {
  readonly game: GameInfo;
  /** Whether the pointer sets any control. */
  readonly aims: boolean;
  readonly blockers: Blockers;
  readonly hud: Hud;
}

export class Play {
  private readonly solids = new Group();
  private readonly land = new Group();
  private readonly camera: FollowCamera;
  private readonly cutaway = new Cutaway();
  private readonly sees = (point: Vector3) => this.camera.sees(point);
  private readonly characters: CharacterManager;
  private readonly picker: Picker;
  private readonly aim: Aim;
  private readonly controller: Controller;
  private readonly frameListeners: (() => void)[] = [];
  private joined: Destination;
  private hasJustArrived = false;
  private gameView: GameView;
  private hasHadPlayer = false;
  /** In a replay, the entity that the server's view follows. Only an admin is told. */
  private followed: Entity = 0;

  constructor(
    private readonly renderer: SceneRenderer,
    private readonly client: Client,
    game: GameInfo,
    adminToken: string | undefined,
  ) {
    this.joined = joinedBy(client);
    const view = game.controls.some(isAimed) ? "above" : "behind";
    this.camera = new FollowCamera(renderer.camera, this.solids, view);
    this.characters = new CharacterManager(game, (object) => renderer.discard(object), warn);
    this.picker = new Picker(this.characters);
    this.aim = new Aim(client, this.characters, this.camera);
    this.controller = new Controller(client, this.camera, this.aim);
    renderer.scene.add(
      this.solids,
      this.land,
      this.characters.root,
      this.picker.ring,
      this.aim.mark,
    );
    this.gameView = this.build(game);

    const aims = () => this.gameView.aims;
    const pick = (point: Vector2) => {
      if (!aims() || adminToken !== undefined) this.picker.pick(this.camera.rayThrough(point));
    };
    watchPointer(byId("view"), this.camera, aims, {
      onMove: (point) => {
        this.aim.pointAt(point);
        this.aim.update();
      },
      onButton: (click, down) => this.controller.hold(click, down),
      onClick: pick,
    });
    watchGestures(byId("view"), this.camera, aims, {
      onPoint: (point) => this.controller.pointFinger(point),
      onTap: pick,
    });
    hideModal();
    if (adminToken === undefined) return;
    openInspector({
      token: adminToken,
      room: () => this.joined.room,
      panel: byId("inspector"),
      transport: byId("transport"),
      scene: renderer.scene,
      client,
      picked: this.picker,
      follow: (entity) => (this.followed = entity),
      onFrame: (listener) => void this.frameListeners.push(listener),
    });
  }

  /** The timeline has restarted, so nothing may be smoothed from its previous position. */
  restart(): void {
    this.camera.cut();
    this.gameView.blockers.cut();
  }

  /** The player has travelled, so the ids of entities now mean others. */
  arrive(): void {
    this.joined = joinedBy(this.client);
    this.picker.entity = undefined;
    this.hasHadPlayer = false;
    this.hasJustArrived = true;
  }

  /** Call it before the client's update, so that this frame's prediction has the input. */
  readInput(seconds: number): void {
    this.controller.poll(seconds);
  }

  /** `game` is the client's present one. */
  draw(game: GameInfo, seconds: number): void {
    const { client, renderer, characters, camera, picker } = this;
    if (game !== this.gameView.game || this.hasJustArrived) {
      this.hasJustArrived = false;
      const old = [
        ...this.solids.children,
        ...this.land.children,
        ...this.gameView.blockers.meshes,
      ];
      for (const part of old) renderer.discard(part);
      characters.reload(game);
      this.gameView = this.build(game);
    }
    const { blockers, hud } = this.gameView;
    characters.update(client);
    blockers.update(client, seconds);
    const own = characters.all.get(game.player)?.sample;
    // Without this, a player would turn to an angle of 0 until the pointer first moved.
    if (own && !this.hasHadPlayer) this.aim.face(own.yaw);
    this.hasHadPlayer ||= own !== undefined;
    camera.follow(own ?? this.standIn(game), seconds);
    this.cutaway.update(camera.feet, this.sees, seconds);
    this.aim.update();
    picker.update();
    for (const listener of this.frameListeners) listener();
    renderer.render(camera.target);
    hud.update(client, renderer, [...characters.all.values()], own, picker.entity);
  }

  /** What the camera follows while there is no player. With nothing, it stays where it is. */
  private standIn(game: GameInfo): Subject | undefined {
    const centre = { position: game.level.centre, yaw: 0 };
    if (game.isReplay) {
      const playable = [...this.characters.all.values()].find(({ kind }) => kind.playable);
      return this.client.sample(this.followed) ?? playable?.sample ?? centre;
    }
    // A page that joins during a pause has no player until the next tick.
    return !this.hasHadPlayer && (game.player === 0 || this.client.isPaused) ? centre : undefined;
  }

  private build(game: GameInfo): GameView {
    const level = buildLevel(game.level, this.cutaway);
    const blockers = new Blockers(game.level.blockers, this.cutaway);
    this.solids.add(level.solids, blockers.root).updateMatrixWorld();
    for (const part of level.land) this.land.add(part);

    const bindings = game.isReplay ? [] : bind(game.controls);
    const aims = bindings.some(isAimed);
    this.controller.rebind(bindings);
    if (!aims) this.aim.withdraw();
    byId("view").classList.toggle("aims", aims);
    document.title = `${game.name} · Statecast`;
    const hud = new Hud(game, this.joined, bindings, this.sees);
    return { game, aims, blockers, hud };
  }
}
