// The labels and cards that show one version of the game.
import type { Entity, GameInfo, Sample, Session } from "@statecast/client";
import type { Vector2 } from "three";
import type { Character } from "../characters/character_manager";
import { byId } from "../dom";
import type { Binding } from "../input/bindings";
import type { Destination } from "../rooms/link";
import type { GameCamera } from "../scene/stage";
import { bigBars } from "./big_bars";
import { PlayerCard, RoomCard } from "./cards";
import { showConnection } from "./connection";
import { showControls } from "./controls";
import { DataCards } from "./data_cards";
import { Describer } from "./describe";
import { Labels } from "./labels";
import { Notices } from "./notices";
import { roster } from "./roster";
import type { Rows } from "./rows";
import { nameOf, titleOf } from "./values";

function emptied(id: string): HTMLElement {
  const part = byId(id);
  part.replaceChildren();
  return part;
}

/** A new HUD replaces the previous HUD's elements. */
export class Hud {
  private readonly labels: Labels;
  private readonly room: RoomCard;
  private readonly player: PlayerCard;
  private readonly data: DataCards;
  private readonly roster: Rows;
  private readonly bigBars = bigBars(emptied("big-bars"));
  private readonly notices = new Notices(emptied("notices"));

  constructor(
    private readonly game: GameInfo,
    room: Destination,
    bindings: readonly Binding[],
    camera: GameCamera,
  ) {
    this.labels = new Labels(emptied("labels"), game, camera);
    this.room = new RoomCard(emptied("room"), game, room);
    this.player = new PlayerCard(emptied("player"), game);
    this.data = new DataCards(emptied("data"), game);
    this.roster = roster(emptied("roster"), game.kinds);
    emptied("warnings");
    emptied("controls").hidden = game.isReplay;
    showControls(byId("controls"), bindings, camera.turns);
  }

  update(
    session: Session,
    viewSize: Vector2,
    characters: readonly Character[],
    own: Sample | undefined,
    picked: Entity | undefined,
  ): void {
    this.labels.update(characters, viewSize, picked);
    this.roster.update(characters);
    this.bigBars.update(characters);
    const room = session.sample(this.game.room);
    const describer = new Describer(this.game, (entity) => {
      const sample = session.sample(entity);
      return sample ? (nameOf(sample) ?? titleOf(sample.kind)) : entity ? "someone" : "nobody";
    });
    this.room.update(room, describer);
    this.data.update(session, characters, own, picked, describer);
    this.player.update(own);
    this.notices.update(room, own);
    byId("paused").hidden = !session.isPaused || session.isReconnecting;
    showConnection(byId("connection"), session);
  }
}
