// All that the panel shows of one entity.
import type { Entity } from "@statecast/client";
import { activityRows } from "./activities";
import type { Account, Kind } from "./api";
import { candidateRows } from "./candidates";
import { Chart } from "./chart";
import { html, section, setText } from "./dom";
import { layerRows } from "./layers";
import { Machine } from "./machine";
import { Timeline } from "./timeline";
import { type Setter, variableRows } from "./variables";

export interface AccountView {
  readonly entity: Entity;
  readonly kind: Kind;
  readonly element: HTMLElement;
  update(account: Account): void;
}

export interface Orders {
  readonly force: (path: string) => void;
  readonly set: Setter;
}

/** Without `orders` it only shows. */
export function accountView(
  entity: Entity,
  kind: Kind,
  tickRate: number,
  orders: Orders | undefined,
): AccountView {
  const machine = new Machine(kind);
  const chart = new Chart(machine, orders?.force);
  const timeline = new Timeline(machine, tickRate);
  const hold = html("p", "problem");
  const activities = activityRows(machine);
  const candidates = candidateRows(machine);
  const variables = variableRows(orders?.set);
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
      "account",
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
    update(account) {
      chart.update(account);
      timeline.update(account);
      setText(hold, account.hold);
      activities.update(account.activities);
      candidates.update(account.candidates);
      variables.update(account.variables);
      layers.update(account.layers);
      for (const name of ["activities", "candidates", "variables", "layers"] as const) {
        parts[name].hidden = account[name].length === 0;
      }
    },
  };
}
