// The feed of recent chat lines, events, and messages that the server refused.
import type { Entity, GameEvent, Refusal, Session } from "@statecast/client";
import { element } from "../dom";
import { Describer } from "./describe";
import { nameOf, titleOf } from "./values";

const mostLines = 7;
/** A first field of such a name says whom the event is about: "Ada joined". */
const subjects = /^(name|player|who)$/;

export class Feed {
  constructor(private readonly list: HTMLElement) {}

  /** Events that carry nothing, such as footsteps, are left out. */
  announce({ entity, kind, name, tick, values }: GameEvent, session: Session): void {
    const { game } = session;
    const fields = game?.events.find((each) => each.name === name)?.fields;
    if (!game || !fields || values.size === 0) return;
    const called = (who: Entity) => {
      // An event may tell of an entity that was removed on that very tick, or has yet to enter.
      const sample =
        session.sample(who, tick) ??
        session.sample(who, tick - 1) ??
        session.sample(who, session.completeTick);
      if (sample) return nameOf(sample) ?? titleOf(sample.kind);
      return who === entity ? titleOf(kind) : who === 0 ? "nobody" : "someone";
    };
    const describer = new Describer(game, called);
    const texts = fields.map((field) => describer.text(field, values.get(field.name)));

    if (fields.every(({ type }) => type === "text")) {
      const speaker = texts.length > 1 ? texts.shift() : called(entity);
      this.add("said", element("b", "", `${speaker ?? ""}:`), ` ${texts.join(" ")}`);
    } else {
      const parts = fields.map((field, i) => [
        " ",
        element("small", "", titleOf(field.name)),
        ` ${texts[i] ?? ""}`,
      ]);
      const hasSubject = subjects.test(fields[0]?.name ?? "");
      const subject = hasSubject ? [element("bdi", "", texts[0] ?? ""), " "] : [];
      this.add(
        "event",
        ...subject,
        element("b", "", titleOf(name)),
        ...parts.slice(Number(hasSubject)).flat(),
      );
    }
  }

  refuse({ name, reason }: Refusal): void {
    this.add("refusal", element("b", "", `${titleOf(name)} was refused:`), ` ${reason}`);
  }

  clear(): void {
    this.list.replaceChildren();
  }

  private add(className: string, ...parts: (Node | string)[]): void {
    this.list.append(element("li", className, ...parts));
    if (this.list.children.length > mostLines) this.list.firstElementChild?.remove();
  }
}
