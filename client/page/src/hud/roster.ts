// The card that lists the players in view, with their whole numbers and their bools.
import type { KindInfo } from "@statecast/client";
import type { Character } from "../characters/character_manager";
import { element, setText, tint } from "../dom";
import { type Row, Rows } from "./rows";
import { isHealth, isName, nameOf, titleOf, valueText } from "./values";

const mostRows = 8;

/** An animator's parameters are of no interest here. They have capitals or dots, by custom. */
const talliesOf = ({ variables }: KindInfo) =>
  variables.filter(
    (each) =>
      ["int", "bool"].includes(each.type) && !isHealth(each) && !/^\p{Lu}|\./u.test(each.name),
  );

function rowOf({ kind }: Character): Row {
  const who = element("b", "");
  const tallies = talliesOf(kind).map(({ name, type }) => [name, element("span", type)] as const);
  const row = element("li", "", who, ...tallies.map(([, tally]) => tally));
  return {
    element: row,
    update({ sample, colour }) {
      tint(row, colour);
      setText(who, nameOf(sample) ?? titleOf(kind.name));
      for (const [name, tally] of tallies) {
        const value = sample.variables.get(name) ?? false;
        tally.hidden = value === false;
        setText(tally, titleOf(name) + (typeof value === "boolean" ? "" : ` ${valueText(value)}`));
      }
    },
  };
}

export function roster(list: HTMLElement, kinds: readonly KindInfo[]): Rows {
  const listed = kinds.filter(
    (kind) => kind.playable && (kind.variables.some(isName) || talliesOf(kind).length > 0),
  );
  return new Rows(list, rowOf, ({ kind }) => listed.includes(kind), mostRows);
}
