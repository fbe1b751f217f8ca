// Fetches a game's join parameters, and shows the form that asks for them.
import type { Values } from "@statecast/client";
import { button, element, form } from "./dom";
import { type FieldInfo, Fields } from "./hud/fields";
import { showCard } from "./hud/modal";
import { isTouchMode } from "./input/touch_mode";
import { anyRoom, isPrivate } from "./rooms/link";

export interface JoinInfo {
  readonly game: string;
  readonly parameters: readonly FieldInfo[];
  readonly room_parameters: readonly FieldInfo[];
}

/** Absent if the server does not answer. */
export async function fetchJoinInfo(): Promise<JoinInfo | undefined> {
  try {
    const reply = await fetch("join");
    return reply.ok ? ((await reply.json()) as JoinInfo) : undefined;
  } catch {
    return undefined;
  }
}

function describe(room: string): string {
  if (room === anyRoom) return "Any room with a free seat";
  return isPrivate(room) ? "A private room" : `Room: ${room}`;
}

/** It keeps what was typed from one attempt to the next. */
export class JoinForm {
  private readonly form: HTMLFormElement;
  private readonly problem = element("p", "problem");
  private readonly button = element("button", "", "Join");

  constructor(
    { game, parameters }: JoinInfo,
    room: string,
    onJoin: (parameters: Values) => void,
    chooseRoom: () => void,
  ) {
    const fields = new Fields(parameters);
    const where = element(
      "div",
      "where",
      element("span", "", describe(room)),
      button("quiet", "Rooms", chooseRoom),
    );
    const parts = [element("h2", "", game), ...fields.rows, this.problem, this.button, where];
    this.form = form("card", parts, () => {
      this.button.disabled = true;
      onJoin(fields.read());
    });
    this.form.id = "join";
  }

  /** `problem` is why the last attempt was refused. */
  show(problem = ""): void {
    this.problem.textContent = problem;
    this.button.disabled = false;
    showCard(this.form);
    // An on-screen keyboard would cover the form before it had been read.
    if (isTouchMode()) return;
    const first = this.form.querySelector<HTMLElement>("input, select");
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
  }
}
