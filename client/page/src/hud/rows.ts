// A list with one row for each of some characters.
import type { Entity } from "@statecast/client";
import type { Character } from "../characters/character_manager";

export interface Row {
  readonly element: HTMLElement;
  update(character: Character): void;
}

/** It is hidden while it has no rows. */
export class Rows {
  private readonly rows = new Map<Entity, Row>();

  constructor(
    private readonly list: HTMLElement,
    private readonly rowOf: (character: Character) => Row,
    private readonly isListed: (character: Character) => boolean,
    private readonly mostRows: number,
  ) {}

  update(inView: readonly Character[]): void {
    const characters = inView.filter(this.isListed).slice(0, this.mostRows);
    const gone = new Map(this.rows);
    for (const character of characters) {
      const row = this.rows.get(character.entity) ?? this.rowOf(character);
      if (!gone.delete(character.entity)) this.list.append(row.element);
      this.rows.set(character.entity, row);
      row.update(character);
    }
    for (const [entity, row] of gone) {
      row.element.remove();
      this.rows.delete(entity);
    }
    this.list.hidden = characters.length === 0;
  }
}
