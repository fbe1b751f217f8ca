// The inspector's view of one entity's details.
import type { Entity } from "@statecast/client";
import { activityRows } from "./activities";
import type { EntityDetails, Kind } from "./api";
import { candidateRows } from "./candidates";
import { Chart } from "./chart";
import { html, section, setText } from "./dom";
import { layerRows } from "./layers";
import { Machine } from "./machine";
import { Timeline } from "./timeline";
import { type Setter, variableRows } from "./variables";

export interface DetailsView {
  readonly entity: Entity;
  readonly kind: Kind;
  readonly element: HTMLElement;
  update(details: EntityDetails): void;
}

export interface EntityCommands {
  readonly force: (path: string) => void;
  readonly set: Setter;
}

/** Without `commands` the view is read-only. */
export function detailsView(
  entity: Entity,
  kind: Kind,
  tickRate: number,
  commands: EntityCommands | undefined,
): DetailsView {
  const machine = new Machine(kind);
  const chart = new Chart(machine, commands?.force);
  const timeline = new Timeline(machine, tickRate);
  const hold = html("p", "problem");
  const activities = activityRows(machine);
  const candidates = candidateRows(machine);
  const variables = variableRows(commands?.set);
  const layers = layerRows();
  const parts = {
    activities: section("activities", "What it is doing", activities.element),
    candidates: section("candidates", "What it could do next", candidates.element),
    variables: section("variables", "Variables", variables.element),
    layers: section("layers", "Animator", layers.element),
  };
  return {
    entity,
    kind,
    element: html(
      "div",
      "entity-details",
      html("div", "", hold, timeline.headline, chart.element),
      html(
        "div",
        "",
        parts.activities,
        parts.candidates,
        timeline.element,
        parts.variables,
        parts.layers,
      ),
    ),
    update(details) {
      chart.update(details);
      timeline.update(details);
      setText(hold, details.hold);
      activities.update(details.activities);
      candidates.update(details.candidates);
      variables.update(details.variables);
      layers.update(details.layers);
      for (const name of ["activities", "candidates", "variables", "layers"] as const) {
        parts[name].hidden = details[name].length === 0;
      }
    },
  };
}
