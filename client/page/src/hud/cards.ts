// The cards in the corners: the room's state and variables, and the player's own gauges.
import type { GameInfo, Sample, VariableInfo } from "@statecast/client";
import { element, setText } from "../dom";
import { type Destination, isPrivate, mainRoom } from "../rooms/link";
import { isCollection } from "./data_cards";
import type { Describer } from "./describe";
import { Bar, isHealth, isNotice, isNumber, parametersText, stateText, titleOf } from "./values";

/** A name with a dot, such as a layer's weight, is the engine's and not the game's. */
const variablesOf = (game: GameInfo, { kind }: Sample) =>
  game.kinds
    .find(({ name }) => name === kind)
    ?.variables.filter(({ name }) => !name.includes(".")) ?? [];

export class RoomCard {
  private readonly state = element("span", "state");
  private values: (readonly [VariableInfo, HTMLElement])[] | undefined;

  constructor(
    private readonly card: HTMLElement,
    private readonly game: GameInfo,
    { room, roomParameters }: Destination,
  ) {
    const title = element("h1", "", game.name);
    if (room !== mainRoom)
      title.append(" ", element("small", "", isPrivate(room) ? "private room" : room));
    card.append(
      element("div", "heading", title, this.state),
      element("div", "parameters", parametersText(roomParameters)),
    );
    card.hidden = false;
  }

  update(room: Sample | undefined, describer: Describer): void {
    if (!room) return;
    setText(this.state, stateText(room));
    this.values ??= this.list(
      variablesOf(this.game, room).filter(
        (each) => each.type !== "trigger" && !isNotice(each) && !isCollection(each),
      ),
    );
    for (const [variable, value] of this.values)
      setText(value, describer.text(variable, room.variables.get(variable.name)));
  }

  private list(variables: readonly VariableInfo[]) {
    const list = this.card.appendChild(element("dl", ""));
    return variables.map((variable) => {
      const value = element("dd", "");
      list.append(element("div", "", element("dt", "", titleOf(variable.name)), value));
      return [variable, value] as const;
    });
  }
}

/** Shows the player's health, and any other number that has both its bounds. */
export class PlayerCard {
  private bars: Bar[] | undefined;

  constructor(
    private readonly card: HTMLElement,
    private readonly game: GameInfo,
  ) {
    card.hidden = true;
  }

  update(player: Sample | undefined): void {
    if (!player) return;
    this.bars ??= variablesOf(this.game, player)
      .filter((each) => isHealth(each) || (isNumber(each) && Number.isFinite(each.max - each.min)))
      .map((variable) => {
        const bar = new Bar(variable);
        this.card.append(element("span", "name", titleOf(variable.name)), bar.element);
        this.card.hidden = false;
        return bar;
      });
    for (const bar of this.bars) bar.update(player);
  }
}
