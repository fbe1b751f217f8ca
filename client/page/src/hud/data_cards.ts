// The cards of lists, maps and other data: the player's, the room's, and those of the character that
// is picked or else beside the player.
import type { Entity, GameInfo, RecordValue, Sample, Session } from "@statecast/client";
import type { Value, VariableInfo } from "@statecast/client";
import type { Character } from "../characters/character_manager";
import { element, setText } from "../dom";
import type { Describer, Entries, List } from "./describe";
import { isName, isNotice, nameOf, titleOf } from "./values";

/** A browser takes too long to lay out more. */
const mostRows = 1000;

/** Metres within which a character's lists show without being picked, as a shop's stock should. */
const besideDistance = 3;

interface Part {
  readonly element: HTMLElement;
  update(value: Value | undefined, describer: Describer): void;
}

function showValue(cell: HTMLElement, info: VariableInfo, value: Value | undefined, by: Describer) {
  setText(cell, by.text(info, value));
  const detail = by.detail(info, value);
  if (cell.title !== detail) cell.title = detail;
}

/** A row, a record or a text. It is hidden while it is blank. */
function line(variable: VariableInfo): Part {
  const text = element("span", "");
  const made = element("p", variable.type, element("span", "name", titleOf(variable.name)), text);
  return {
    element: made,
    update(value, describer) {
      made.hidden = value === undefined || value === "" || (value === "none" && !!variable.table);
      showValue(text, variable, value, describer);
    },
  };
}

/** A list or a map, with a column for each field of a record. It is hidden while it is empty. */
function grid({ name, type, members }: VariableInfo): Part {
  const keys = type === "map" ? members.slice(0, 1) : [];
  const items = members.slice(-1);
  const isOfRecords = items[0]?.type === "record";
  const fields = isOfRecords ? items.flatMap((item) => item.members) : items;
  const columns = [...keys, ...fields];

  const count = element("small", "");
  const body = element("tbody", "");
  const rest = element("caption", "");
  const table = element("table", "", rest, body);
  if (isOfRecords) {
    const headings = ["", ...columns.map((column) => titleOf(column.name))];
    table.createTHead().append(element("tr", "", ...headings.slice(keys.length).map(heading)));
  }
  const summary = element("summary", "", element("span", "name", titleOf(name)), count);
  const made = element("details", "", summary, element("div", "scroller", table));
  // On a phone they would cover the game.
  made.open = matchMedia("(width >= 800px) and (height >= 520px)").matches;

  let shown: Value | undefined | null = null;
  return {
    element: made,
    update(value, describer) {
      if (value === shown) return;
      shown = value;
      const entries = value === undefined ? [] : [...(value as List | Entries).entries()];
      made.hidden = entries.length === 0;
      setText(count, `${entries.length}`);
      setText(rest, entries.length > mostRows ? `and ${entries.length - mostRows} more` : "");
      while (body.rows.length > entries.length) body.deleteRow(-1);
      for (const [index, [key, item]] of entries.slice(0, mostRows).entries()) {
        const row = body.rows[index] ?? body.insertRow();
        // A message may ask for a place in a list, so each element shows its index.
        if (type === "list" && row.cells.length === 0) row.append(element("th", "", `${index}`));
        const values: (Value | undefined)[] = isOfRecords
          ? fields.map((f) => (item as RecordValue)[f.name])
          : [item];
        if (type === "map") values.unshift(key);
        for (const [i, column] of columns.entries()) {
          const cell = row.cells[i + Number(type === "list")] ?? row.insertCell();
          showValue(cell, column, values[i], describer);
        }
      }
    },
  };
}

const heading = (text: string) => element("th", "", text);

function partOf(variable: VariableInfo): Part | undefined {
  if (variable.type === "list" || variable.type === "map") return grid(variable);
  const isPlainText = variable.type === "text" && !isName(variable) && !isNotice(variable);
  return isPlainText || ["row", "record"].includes(variable.type) ? line(variable) : undefined;
}

/** Shows one entity at a time. */
class DataCard {
  readonly element = element("section", "card");
  private readonly title = element("h2", "");
  private parts: (readonly [string, Part])[] = [];
  private shown: Entity | undefined;

  constructor(
    private readonly game: GameInfo,
    private readonly isShown: (variable: VariableInfo) => boolean = () => true,
  ) {}

  update(entity: Entity, sample: Sample | undefined, title: string, describer: Describer): void {
    if (sample && entity !== this.shown) {
      this.shown = entity;
      const variables = this.game.kinds.find(({ name }) => name === sample.kind)?.variables ?? [];
      this.parts = variables.filter(this.isShown).flatMap((variable) => {
        const part = partOf(variable);
        return part ? [[variable.name, part] as const] : [];
      });
      this.element.replaceChildren(this.title, ...this.parts.map(([, part]) => part.element));
    }
    setText(this.title, title);
    for (const [name, part] of this.parts) part.update(sample?.variables.get(name), describer);
    this.element.hidden = this.parts.every(([, part]) => part.element.hidden);
  }
}

/** The room's own card has the rest of its variables. */
export const isCollection = ({ type }: VariableInfo) => type === "list" || type === "map";

/** The nearest character, but for players, that is beside the player and has something in a list. */
function neighbourOf(own: Sample, characters: readonly Character[]): Entity | undefined {
  let nearest: Entity | undefined;
  let least = besideDistance;
  const { x, y, z } = own.position;
  for (const { entity, kind, sample } of characters) {
    const { position: at, variables } = sample;
    const distance = Math.hypot(at.x - x, at.y - y, at.z - z);
    const holds = (each: VariableInfo) =>
      isCollection(each) && sizeOf(variables.get(each.name)) > 0;
    if (kind.playable || distance >= least || !kind.variables.some(holds)) continue;
    nearest = entity;
    least = distance;
  }
  return nearest;
}

const sizeOf = (value: Value = []) => (value instanceof Map ? value.size : (value as List).length);

export class DataCards {
  private readonly player: DataCard;
  private readonly picked: DataCard;
  private readonly room: DataCard;

  constructor(
    panel: HTMLElement,
    private readonly game: GameInfo,
  ) {
    this.player = new DataCard(game);
    this.picked = new DataCard(game);
    this.room = new DataCard(game, isCollection);
    panel.append(this.player.element, this.picked.element, this.room.element);
  }

  update(
    session: Session,
    characters: readonly Character[],
    own: Sample | undefined,
    chosen: Entity | undefined,
    describer: Describer,
  ): void {
    const { player, room } = this.game;
    const picked = chosen ?? (own && neighbourOf(own, characters)) ?? 0;
    const other = picked === player || picked === room ? undefined : session.sample(picked);
    const title = other ? (nameOf(other) ?? titleOf(other.kind)) : "";
    this.picked.update(picked, other, title, describer);
    this.player.update(player, own, "You", describer);
    this.room.update(room, session.sample(room), "Room", describer);
  }
}
