// The workbench's part in the game's view: the free camera, the chosen entity and the overlays.
import type { Client, Entity } from "@statecast/client";
import type { Scene } from "three";
import type { Inspection } from "../../play";
import type { GameCamera, Stage, Subject } from "../../scene/stage";
import type { Point } from "../api/kinds";
import type { Session } from "../session/session";
import { Store } from "../session/store";
import { CameraKeys } from "./camera_keys";
import { Overlays } from "./overlays";

/** Metres. The server hears of the camera only when it crosses a line of this grid. */
const centreGrid = 2;
const snapped = (metres: number) => centreGrid * Math.round(metres / centreGrid);

export interface GameViewState {
  readonly isPanned: boolean;
  /** Whether the level has outlines of its solids to show. */
  readonly hasSolids: boolean;
}

export class GameView extends Store<GameViewState> implements Inspection {
  readonly overlays: Overlays;
  showsSolids = false;
  private readonly keys = new CameraKeys();
  private camera: GameCamera | undefined;

  constructor(
    private readonly session: Session,
    scene: Scene,
  ) {
    super({ isPanned: false, hasSolids: false });
    this.overlays = new Overlays(scene);
    session.onChoose = () => this.follow();
  }

  /** Brings the camera back to the chosen entity. */
  follow(): void {
    if (this.camera) this.camera.isPanned = false;
  }

  /** Leaves the camera where it is. */
  stopFollowing(): void {
    this.camera?.pan(0, 0);
  }

  chosen(): Entity | undefined {
    return this.session.state.choice.entity;
  }

  subject(client: Client): Subject | undefined {
    const followed = this.followed(client);
    if (!followed) return undefined;
    // A far entity is in the server's answers before it is in the client's view.
    const [x, y, z] = followed.position;
    return client.sample(followed.id) ?? { position: { x, y, z }, yaw: 0 };
  }

  onPick(entity: Entity): void {
    this.session.choose({ entity });
  }

  onFrame(client: Client, { camera, outlines }: Stage, seconds: number): void {
    const { session } = this;
    const { spectator } = session.presence;
    this.camera = camera;
    const { x, y, z } = camera.target;
    const point: Point = [snapped(x), snapped(y), snapped(z)];
    const followed = camera.isPanned ? undefined : this.followed(client);
    session.viewCentre = point;
    spectator?.centreOn(followed ? { entity: followed.id } : { point });
    if (spectator) this.keys.move(camera, seconds);

    if (outlines) outlines.isShown = this.showsSolids;
    const { nearby = [], kinds = [] } = session.state.snapshot ?? {};
    this.overlays.draw(client, nearby, kinds, this.chosen());
    this.update({ isPanned: camera.isPanned, hasSolids: outlines !== undefined });
  }

  /** The room's machine is nowhere, so the camera does not follow it. */
  private followed({ game }: Client) {
    const details = this.session.state.snapshot?.details;
    return details?.id === this.chosen() && details?.id !== game?.room ? details : undefined;
  }
}
