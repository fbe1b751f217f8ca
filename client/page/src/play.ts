// Puts the page together for a game that has been joined, and again when that is reloaded.
import type { Client, Entity, GameInfo, KindInfo } from "@statecast/client";
import { Group, type Vector2 } from "three";
import type { ArtLoader } from "./characters/art";
import { CharacterManager } from "./characters/character_manager";
import { byId } from "./dom";
import { Hud } from "./hud/hud";
import { warn } from "./hud/modal";
import { Aim } from "./input/aim";
import { bind, isAimed } from "./input/bindings";
import { Controller } from "./input/controller";
import { watchGestures } from "./input/gestures";
import { watchPointer } from "./input/pointer";
import { Picker } from "./picker";
import type { Destination } from "./rooms/link";
import type { SceneRenderer } from "./scene/scene_renderer";
import { overlayOrder, type Stage, type Subject } from "./scene/stage";
import { Stage2D } from "./scene2d/stage";
import { Stage3D } from "./scene3d/stage";

/** A client, and the part that it has in its room. */
export interface Connection {
  readonly client: Client;
  /** An admin's spectator has no player, and a free camera. */
  readonly isSpectator: boolean;
  /** What the HUD calls the room. */
  readonly room: () => Destination;
}

/** How the workbench takes part in the view. */
export interface Inspection {
  /** The entity to mark with a ring. */
  chosen(): Entity | undefined;
  /** What a spectator's camera follows. With nothing, it stays where it is. */
  subject(client: Client): Subject | undefined;
  onPick(entity: Entity): void;
  /** Called before each frame is drawn, once the camera has moved. */
  onFrame(client: Client, stage: Stage, seconds: number): void;
}

/** The parts that are rebuilt for each connection, and each version of the game. */
interface GameView {
  readonly game: GameInfo;
  readonly connection: Connection;
  /** Whether the pointer sets any control. */
  readonly aims: boolean;
  readonly hud: Hud;
}

export class Play {
  /** It lasts, with its camera, until a level has another view, or a spectator becomes a player. */
  private stage: Stage;
  private isStageNew = true;
  private readonly characters: CharacterManager;
  private readonly picker: Picker;
  private readonly aim: Aim;
  private readonly controller: Controller;
  /** Those of the last live game, whose art its replays use too. */
  private liveKinds: readonly KindInfo[] = [];
  private hasJustArrived = false;
  private gameView: GameView;
  private hasHadPlayer = false;

  constructor(
    private readonly renderer: SceneRenderer,
    connection: Connection,
    game: GameInfo,
    private readonly inspection: Inspection | undefined,
  ) {
    const { client } = connection;
    this.stage = this.createStage(game, connection);
    const stage = () => this.stage;
    const camera = () => this.stage.camera;
    const loadArt = this.loadStage(game);
    this.characters = new CharacterManager(game, loadArt, (art) => renderer.discard(art), warn);
    this.picker = new Picker(this.characters);
    this.aim = new Aim(client, this.characters, stage);
    this.controller = new Controller(client, camera, this.aim);
    const marks = new Group().add(this.picker.ring, this.aim.mark);
    marks.renderOrder = overlayOrder;
    renderer.scene.add(this.characters.root, marks);
    this.gameView = this.build(game, connection);

    const mode = {
      aims: () => this.gameView.aims,
      isFree: () => this.gameView.connection.isSpectator,
    };
    const pick = (point: Vector2) => {
      if (mode.aims() && !inspection) return;
      const entity = this.picker.pick(camera().rayThrough(point));
      if (entity !== undefined) inspection?.onPick(entity);
    };
    watchPointer(byId("view"), camera, mode, {
      onMove: (point) => {
        this.aim.pointAt(point);
        this.aim.update();
      },
      onButton: (click, down) => this.controller.hold(click, down),
      onClick: pick,
    });
    watchGestures(byId("view"), camera, mode, {
      onPoint: (point) => this.controller.pointFinger(point),
      onTap: pick,
    });
  }

  /** The timeline has restarted, so nothing may be smoothed from its previous position. */
  restart(): void {
    this.stage.cut();
  }

  /** The player has travelled, so the ids of entities now mean others. */
  arrive(): void {
    this.picker.entity = undefined;
    this.hasHadPlayer = false;
    this.hasJustArrived = true;
  }

  /** Call it before the client's update, so that this frame's prediction has the input. */
  readInput(seconds: number): void {
    this.controller.poll(seconds);
  }

  /** Gives the controls and the HUD to that connection, if another has them. */
  switchTo(connection: Connection, game: GameInfo): void {
    if (connection !== this.gameView.connection) this.rebuild(game, connection);
  }

  /** `game` is the client's present one. */
  draw(connection: Connection, game: GameInfo, seconds: number): void {
    const { renderer, characters, picker, inspection } = this;
    const { client, isSpectator } = connection;
    if (game !== this.gameView.game || this.hasJustArrived) this.rebuild(game, connection);
    const { stage, gameView } = this;
    characters.update(client);
    const own = characters.all.get(game.player)?.sample;
    // Without this, a player would turn to an angle of 0 until the pointer first moved.
    if (own && !this.hasHadPlayer) this.aim.face(own.yaw);
    this.hasHadPlayer ||= own !== undefined;
    const subject = isSpectator ? this.watched(client, game) : (own ?? this.standIn(client, game));
    stage.update({ session: client, subject, characters: characters.all, seconds });
    this.isStageNew = false;
    this.aim.update();
    if (inspection) picker.entity = inspection.chosen();
    picker.update(stage);
    inspection?.onFrame(client, stage, seconds);
    renderer.render(stage.camera.lens);
    gameView.hud.update(client, renderer.size, [...characters.all.values()], own, picker.entity);
  }

  private watched(client: Client, game: GameInfo): Subject | undefined {
    return this.inspection?.subject(client) ?? (this.isStageNew ? centreOf(game) : undefined);
  }

  /** What the camera follows while there is no player. With nothing, it stays where it is. */
  private standIn(client: Client, game: GameInfo): Subject | undefined {
    if (game.isReplay) {
      const playable = [...this.characters.all.values()].find(({ kind }) => kind.playable);
      return playable?.sample ?? centreOf(game);
    }
    // A page that joins during a pause has no player until the next tick.
    const isWaiting = !this.hasHadPlayer && (game.player === 0 || client.isPaused);
    return isWaiting ? centreOf(game) : undefined;
  }

  private createStage({ level, controls, isReplay }: GameInfo, { isSpectator }: Connection): Stage {
    this.isStageNew = true;
    const hasFiles = !isReplay || this.liveKinds.length > 0;
    if (level.view) return new Stage2D(this.renderer, level.view, hasFiles, warn);
    const viewpoint = controls.some(isAimed) ? "above" : "behind";
    return new Stage3D(this.renderer, isSpectator ? "free" : viewpoint);
  }

  private loadStage(game: GameInfo): ArtLoader {
    if (!game.isReplay) this.liveKinds = game.kinds;
    const loadArt = this.stage.load(game, this.hasJustArrived);
    return (kind) => loadArt(this.liveKinds.find(({ name }) => name === kind.name) ?? kind);
  }

  private rebuild(game: GameInfo, connection: Connection): void {
    const last = this.gameView;
    if (connection !== last.connection) {
      this.controller.switchTo(connection.client);
      this.hasHadPlayer = false;
      this.stage.cut();
    }
    const keepsStage =
      game.level.view === last.game.level.view &&
      connection.isSpectator === last.connection.isSpectator;
    if (!keepsStage) {
      this.stage.close();
      this.stage = this.createStage(game, connection);
    }
    this.characters.reload(game, this.loadStage(game), keepsStage);
    this.hasJustArrived = false;
    this.gameView = this.build(game, connection);
  }

  private build(game: GameInfo, connection: Connection): GameView {
    const { isSpectator } = connection;
    const bindings = game.isReplay || isSpectator ? [] : bind(game.controls, game.level.view);
    const aims = bindings.some(isAimed);
    this.controller.rebind(bindings);
    if (!aims) this.aim.withdraw();
    byId("game").classList.toggle("spectating", isSpectator);
    byId("view").classList.toggle("aims", aims);
    byId("view").dataset.view = game.level.view ?? "3d";
    document.title = `${game.name} · Statecast`;
    const hud = new Hud(game, connection.room(), bindings, this.stage.camera);
    return { game, connection, aims, hud };
  }
}

const centreOf = ({ level }: GameInfo): Subject => ({ position: level.centre, yaw: 0 });
