// The top of the panel: the clock's controls, the overlays' switches, and the entities to pick.
import type { Entity } from "@statecast/client";
import type { InspectorHost } from "../inspector_host";
import type { Status, Summary } from "./api";
import { button, html, type Row, Rows, setText } from "./dom";
import { Reloads } from "./reloads";

export class Toolbar {
  readonly element: HTMLElement;
  private readonly tick = html("span", "tick");
  private readonly pause: HTMLButtonElement;
  private readonly switches = html("div", "switches");
  private readonly problem = html("p", "problem");
  private readonly reloads = new Reloads();
  private readonly entities = new Rows<Summary>(
    html("nav", "entities"),
    ({ id, kind }) => `${kind} ${id}`,
    (entity) => this.entityRow(entity),
  );
  private paused = false;
  private shown: Entity | undefined;

  constructor(
    private readonly host: InspectorHost,
    pace: (how: "pause" | "resume" | "step") => void,
  ) {
    this.pause = button("pause", "Pause", () => pace(this.paused ? "resume" : "pause"));
    const step = button("", "Step", () => pace("step"));
    step.title = "Run one tick, and pause";
    // A replay has these in its own bar.
    this.pause.hidden = step.hidden = host.client.game?.isReplay ?? false;
    this.problem.role = "alert";
    this.element = html(
      "header",
      "",
      html("div", "line", html("h1", "", "Inspector"), this.tick, this.pause, step),
      ...this.reloads.elements,
      this.switches,
      this.entities.element,
      this.problem,
    );
  }

  addSwitch(label: string, isOn: boolean, turn: (on: boolean) => void): HTMLElement {
    const box = html("input");
    box.type = "checkbox";
    box.checked = isOn;
    box.addEventListener("click", (event) => {
      if (event.detail > 0) box.blur();
      turn(box.checked);
    });
    turn(isOn);
    return this.switches.appendChild(html("label", "", box, label));
  }

  showStatus(status: Status): void {
    this.paused = status.paused;
    setText(this.tick, `${status.paused ? "paused on " : ""}tick ${status.tick}`);
    setText(this.pause, status.paused ? "Resume" : "Pause");
    this.element.classList.toggle("paused", status.paused);
    this.reloads.update(status);
  }

  showEntities(entities: readonly Summary[], shown: Entity | undefined): void {
    this.shown = shown;
    this.entities.update([...entities].sort((a, b) => a.id - b.id));
  }

  /** Empty text clears it. */
  complain(text: string): void {
    setText(this.problem, text);
  }

  private entityRow({ id, kind }: Summary): Row<Summary> {
    const { player, room } = this.host.client.game ?? {};
    const states = html("span");
    const element = button("", "", () => (this.host.picked.entity = id));
    const name = id === room ? "room" : id === player ? "you" : `${kind} ${id}`;
    element.append(html("b", "", name), " ", states);
    const update = ({ leaves }: Summary) => {
      setText(states, leaves.join(", "));
      element.ariaPressed = `${id === this.shown}`;
    };
    return { element, update };
  }
}
