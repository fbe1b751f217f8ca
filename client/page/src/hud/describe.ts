// Puts a value of any type into words, with the names of the rows and entities that it refers to.
import type { Entity, GameInfo, RecordValue, Value, VariableInfo } from "@statecast/client";
import { titleOf, valueText } from "./values";

export type List = readonly Value[];
export type Entries = ReadonlyMap<Value, Value>;

/** A row goes by its `name` column, if that is visible. */
function rowName(game: GameInfo, table: string | undefined, key: string): string {
  const name = game.tables.get(table ?? "")?.rows.get(key)?.name;
  return typeof name === "string" && name !== "" ? name : titleOf(key);
}

export class Describer {
  constructor(
    private readonly game: GameInfo,
    private readonly called: (entity: Entity) => string,
  ) {}

  text({ type, table, members }: VariableInfo, value: Value | undefined): string {
    if (value === undefined) return "";
    const [first, second] = members;
    if (type === "row") return rowName(this.game, table, value as string);
    if (type === "entity") return this.called(value as Entity);
    if (type === "record") return this.fields(members, value as RecordValue).join(", ");
    if (!first) return valueText(value);
    const items = second
      ? [...(value as Entries)].map(([k, v]) => `${this.text(first, k)}: ${this.text(second, v)}`)
      : (value as List).map((item) => this.text(first, item));
    return items.join((second ?? first).type === "record" ? "; " : ", ") || "none";
  }

  /** The visible columns of a row besides its key and its name. Empty for any other type. */
  detail({ table: tableName }: VariableInfo, value: Value | undefined): string {
    const table = this.game.tables.get(tableName ?? "");
    const row = table?.rows.get(value as string);
    if (!table || !row) return "";
    const columns = table.columns.slice(1).filter(({ name }) => name !== "name");
    return this.fields(columns, row).join(" · ");
  }

  private fields(fields: readonly VariableInfo[], record: RecordValue): string[] {
    return fields.map((field) => `${titleOf(field.name)} ${this.text(field, record[field.name])}`);
  }
}
