// Puts the page together for a game that has been joined, and again when that is reloaded.
import type { Client, Entity, GameInfo } from "@statecast/client";
import { Group, type Vector2 } from "three";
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
import type { SceneRenderer } from "./scene/scene_renderer";
import { overlayOrder, type Stage, type Subject } from "./scene/stage";
import { Stage2D } from "./scene2d/stage";
import { Stage3D } from "./scene3d/stage";

function createStage(renderer: SceneRenderer, { level, controls }: GameInfo): Stage {
  return level.view
    ? new Stage2D(renderer, level.view, warn)
    : new Stage3D(renderer, controls.some(isAimed) ? "above" : "behind");
}

function openInspector(host: InspectorHost): void {
  import("./workbench").then(
    ({ mountWorkbench }) => {
      host.panel.hidden = false;
      mountWorkbench(host);
    },
    () => warn("The inspector could not be loaded."),
  );
}

/** The parts that are rebuilt for each version of the game. */
interface GameView {
  readonly game: GameInfo;
  /** Whether the pointer sets any control. */
  readonly aims: boolean;
  readonly hud: Hud;
}

export class Play {
  /** It lasts, with its camera, until a level has another view. */
  private stage: Stage;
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
    this.stage = createStage(renderer, game);
    const stage = () => this.stage;
    const camera = () => this.stage.camera;
    const loadArt = this.stage.load(game, false);
    this.characters = new CharacterManager(game, loadArt, (art) => renderer.discard(art), warn);
    this.picker = new Picker(this.characters);
    this.aim = new Aim(client, this.characters, stage);
    this.controller = new Controller(client, camera, this.aim);
    const marks = new Group().add(this.picker.ring, this.aim.mark);
    marks.renderOrder = overlayOrder;
    renderer.scene.add(this.characters.root, marks);
    this.gameView = this.build(game);

    const aims = () => this.gameView.aims;
    const pick = (point: Vector2) => {
      if (!aims() || adminToken !== undefined) this.picker.pick(camera().rayThrough(point));
    };
    watchPointer(byId("view"), camera, aims, {
      onMove: (point) => {
        this.aim.pointAt(point);
        this.aim.update();
      },
      onButton: (click, down) => this.controller.hold(click, down),
      onClick: pick,
    });
    watchGestures(byId("view"), camera, aims, {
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
      stage,
      client,
      picked: this.picker,
      follow: (entity) => (this.followed = entity),
      onFrame: (listener) => void this.frameListeners.push(listener),
    });
  }

  /** The timeline has restarted, so nothing may be smoothed from its previous position. */
  restart(): void {
    this.stage.cut();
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
    const { client, renderer, characters, picker } = this;
    if (game !== this.gameView.game || this.hasJustArrived) this.rebuild(game);
    const { stage, gameView } = this;
    characters.update(client);
    const own = characters.all.get(game.player)?.sample;
    // Without this, a player would turn to an angle of 0 until the pointer first moved.
    if (own && !this.hasHadPlayer) this.aim.face(own.yaw);
    this.hasHadPlayer ||= own !== undefined;
    const subject = own ?? this.standIn(game);
    stage.update({ session: client, subject, characters: characters.all, seconds });
    this.aim.update();
    picker.update(stage);
    for (const listener of this.frameListeners) listener();
    renderer.render(stage.camera.lens);
    gameView.hud.update(client, renderer.size, [...characters.all.values()], own, picker.entity);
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

  private rebuild(game: GameInfo): void {
    const keepsStage = game.level.view === this.gameView.game.level.view;
    if (!keepsStage) {
      this.stage.close();
      this.stage = createStage(this.renderer, game);
    }
    this.characters.reload(game, this.stage.load(game, this.hasJustArrived), keepsStage);
    this.hasJustArrived = false;
    this.gameView = this.build(game);
  }

  private build(game: GameInfo): GameView {
    const bindings = game.isReplay ? [] : bind(game.controls, game.level.view);
    const aims = bindings.some(isAimed);
    this.controller.rebind(bindings);
    if (!aims) this.aim.withdraw();
    byId("view").classList.toggle("aims", aims);
    byId("view").dataset.view = game.level.view ?? "3d";
    document.title = `${game.name} · Statecast`;
    const hud = new Hud(game, this.joined, bindings, this.stage.camera);
    return { game, aims, hud };
  }
}
