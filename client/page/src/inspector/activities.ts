// What the active states are doing, and the values that they steer by.
import type { Activity } from "./api";
import { readingRows } from "./candidates";
import { html, type Row, Rows, setText } from "./dom";
import type { Machine } from "./machine";

export function activityRows(machine: Machine): Rows<Activity> {
  return new Rows(
    html("ul", "candidate-list"),
    ({ state }) => `${state}`,
    (activity) => activityRow(machine, activity),
  );
}

function activityRow(machine: Machine, { state, name, place }: Activity): Row<Activity> {
  const title = html("b", "", state === 0 ? name : `${machine.state(state).name} does ${name}`);
  const status = html("span", "verdict");
  const readings = readingRows();
  const terms = html("div", "terms", readings.element);
  const element = html("li", "", html("div", "line", title, status), terms);
  element.title = place;
  return {
    element,
    update(activity) {
      setText(status, `${activity.status} ${activity.running.join(", ")}`);
      readings.update(activity.readings);
    },
  };
}
