// What a game asks of a player before it lets one in, and the form that asks it.
import type { Values } from "@statecast/client";
import { element } from "./dom";
import { type FieldInfo, Fields } from "./hud/fields";
import { showCard } from "./hud/notice";

export interface Invitation {
  readonly game: string;
  readonly parameters: readonly FieldInfo[];
}

/** Absent if the server does not answer. */
export async function fetchInvitation(): Promise<Invitation | undefined> {
  try {
    const reply = await fetch("join");
    return reply.ok ? ((await reply.json()) as Invitation) : undefined;
  } catch {
    return undefined;
  }
}

/** It keeps what was typed from one attempt to the next. */
export class JoinForm {
  private readonly form: HTMLFormElement;
  private readonly problem = element("p", "problem");
  private readonly button = element("button", "", "Join");

  constructor({ game, parameters }: Invitation, onJoin: (parameters: Values) => void) {
    const fields = new Fields(parameters);
    this.form = element(
      "form",
      "card",
      element("h2", "", game),
      ...fields.rows,
      this.problem,
      this.button,
    );
    this.form.id = "join";
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.button.disabled = true;
      onJoin(fields.read());
    });
  }

  /** `problem` is why the last attempt was refused. */
  show(problem = ""): void {
    this.problem.textContent = problem;
    this.button.disabled = false;
    showCard(this.form);
    const first = this.form.querySelector<HTMLElement>("input, select");
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
  }
}
