// A way to send each of the game's messages: a button, a chat box or a small form.
import type { Client, Entity, GameInfo, Sample, Values, VariableInfo } from "@statecast/client";
import { dropFocus, element, form } from "../dom";
import { isTouchMode } from "../input/touch_mode";
import { Describer } from "./describe";
import { type FieldInfo, Fields, textInput } from "./fields";
import { nameOf, titleOf } from "./values";

type Send = (values: Values) => void;

interface Message {
  readonly name: string;
  readonly fields: readonly FieldInfo[];
}

/** Those in view, nearest first. */
function entitiesOf(client: Client): (readonly [Entity, string])[] {
  const { x = 0, z = 0 } = client.samplePlayer()?.position ?? {};
  const distance = ({ position }: Sample) => Math.hypot(position.x - x, position.z - z);
  return client.entities
    .flatMap((entity) => {
      const sample = entity === client.game?.room ? undefined : client.sample(entity);
      return sample ? [{ entity, sample }] : [];
    })
    .sort((a, b) => distance(a.sample) - distance(b.sample))
    .map(({ entity, sample }) => {
      const name = nameOf(sample) ?? `${titleOf(sample.kind)} ${entity}`;
      return [entity, entity === client.game?.player ? `${name} (you)` : name];
    });
}

/** A field that takes a row offers the rows of its table, and one that takes an entity the view. */
function withChoices(field: VariableInfo, game: GameInfo, client: Client): FieldInfo {
  if (field.type === "entity") return { ...field, entities: () => entitiesOf(client) };
  const table = game.tables.get(field.table ?? "");
  if (!table) return field;
  const choices = [...field.choices, ...table.rows.keys()];
  const describer = new Describer(game, String);
  return {
    ...field,
    choices,
    labels: choices.map((key) => describer.text(field, key)),
    details: choices.map((key) => describer.detail(field, key)),
  };
}

/** A form that holds keyboard focus only until it is sent or Escape is pressed. */
function briefForm(className: string, parts: readonly HTMLElement[], onSubmit: () => void) {
  const made = form(className, parts, () => {
    onSubmit();
    dropFocus();
  });
  made.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") dropFocus();
  });
  return made;
}

function fieldsForm({ name, fields }: Message, send: Send): HTMLElement {
  const editors = new Fields(fields);
  const body = briefForm("", [...editors.rows, element("button", "", "Send")], () =>
    send(editors.read()),
  );
  return element("details", "card", element("summary", "", titleOf(name)), body);
}

const firstChatBox = (panel: HTMLElement) => panel.querySelector<HTMLInputElement>(".chat input");

const describe = (messages: readonly Message[]) =>
  JSON.stringify(messages, (_, value: unknown) => (typeof value === "bigint" ? `${value}` : value));

export class Messages {
  /** The last text sent from each chat box. */
  private readonly said = new Map<string, { box: HTMLInputElement; text: string }>();
  /** The buttons of the messages that have no fields. */
  private readonly buttons = new Map<string, HTMLElement>();
  /** A description of the messages that have forms now. */
  private description = "";
  private client: Client | undefined;

  constructor(private readonly panel: HTMLElement) {
    addEventListener("keydown", (event) => {
      const chat = firstChatBox(panel);
      if (!chat || event.key !== "Enter" || event.target !== document.body) return;
      // Otherwise the same press would go on to send the box.
      event.preventDefault();
      chat.focus();
    });
    // A small screen's layout changes as a field loses the focus, which would move what is tapped.
    panel.addEventListener("mousedown", (event) => {
      const isField = (event.target as Element).matches("[type=text], [type=number], select");
      if (isTouchMode() && !isField) event.preventDefault();
    });
  }

  /** If the messages are unchanged, their forms keep what is typed in them. */
  show(game: GameInfo, client: Client): void {
    const messages = game.messages.map(({ name, fields }) => ({
      name,
      fields: fields.map((field) => withChoices(field, game, client)),
    }));
    const description = describe(messages);
    if (description === this.description && client === this.client) return;
    this.client = client;
    this.description = description;
    this.said.clear();
    this.buttons.clear();
    this.panel.replaceChildren(
      ...messages.map((message) => {
        const [first, second] = message.fields;
        const send: Send = (values) => client.send(message.name, values);
        if (!first) return this.button(message.name, send);
        const isChat = first.type === "text" && !second;
        return isChat ? this.chatBox(message.name, first, send) : fieldsForm(message, send);
      }),
    );
    const chat = firstChatBox(this.panel);
    if (chat && !isTouchMode()) chat.placeholder = `Press Enter to ${chat.placeholder}`;
  }

  /** A button shows whether the player's bool of the same name is on. */
  update(player: Sample | undefined): void {
    for (const [name, button] of this.buttons) {
      const value = player?.variables.get(name);
      const pressed = typeof value === "boolean" ? String(value) : null;
      if (button.ariaPressed !== pressed) button.ariaPressed = pressed;
    }
  }

  /** Puts a refused text back in its box. An accepted text gets no reply to wait for. */
  giveBack(name: string): void {
    const { box, text = "" } = this.said.get(name) ?? {};
    if (box?.value === "") box.value = text;
  }

  private button(name: string, send: Send): HTMLElement {
    const button = element("button", "", titleOf(name));
    this.buttons.set(name, button);
    return briefForm("", [button], () => send({}));
  }

  private chatBox(name: string, field: FieldInfo, send: Send): HTMLElement {
    const box = textInput({ ...field, initial: "" });
    Object.assign(box, { ariaLabel: name, placeholder: titleOf(name), enterKeyHint: "send" });
    return briefForm("chat", [box], () => {
      if (box.value.trim() !== "") {
        send({ [field.name]: box.value });
        this.said.set(name, { box, text: box.value });
      }
      box.value = "";
    });
  }
}
