// The health bars at the top, for entities that are visible from anywhere, such as a boss.
import type { Character } from "../characters/character_manager";
import { element, setText } from "../dom";
import { type Row, Rows } from "./rows";
import { Bar, isHealth, nameOf, stateText, titleOf } from "./values";

const mostBars = 3;

const hasBigBar = ({ kind }: Character) =>
  kind.alwaysInView && !kind.playable && kind.variables.some(isHealth);

function rowOf({ kind }: Character): Row {
  const [who, state] = [element("b", ""), element("span", "state")];
  const bars = kind.variables.filter(isHealth).map((health) => new Bar(health));
  return {
    element: element(
      "li",
      "card",
      element("div", "", who, state),
      ...bars.map((bar) => bar.element),
    ),
    update({ sample }) {
      setText(who, nameOf(sample) ?? titleOf(kind.name));
      setText(state, stateText(sample));
      for (const bar of bars) bar.update(sample);
    },
  };
}

export const bigBars = (list: HTMLElement) => new Rows(list, rowOf, hasBigBar, mostBars);
