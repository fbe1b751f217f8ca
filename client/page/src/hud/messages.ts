// A way to send each of the game's messages: a button, a chat box or a small form.
import type { Client, Signature, Values, VariableInfo } from "@statecast/client";
import { dropFocus, element, form } from "../dom";
import { Fields, textInput } from "./fields";
import { titleOf } from "./values";

type Send = (values: Values) => void;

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

function sender({ name, fields }: Signature, send: Send): HTMLElement {
  if (fields.length === 0)
    return briefForm("", [element("button", "", titleOf(name))], () => send({}));
  const editors = new Fields(fields);
  const body = briefForm("", [...editors.rows, element("button", "", "Send")], () =>
    send(editors.read()),
  );
  return element("details", "card", element("summary", "", titleOf(name)), body);
}

const firstChatBox = (panel: HTMLElement) => panel.querySelector<HTMLInputElement>(".chat input");

const describe = (messages: readonly Signature[]) =>
  JSON.stringify(messages, (_, value: unknown) => (typeof value === "bigint" ? `${value}` : value));

export class Messages {
  /** The last text sent from each chat box. */
  private readonly said = new Map<string, { box: HTMLInputElement; text: string }>();
  /** A description of the messages that have forms now. */
  private description = "";

  constructor(private readonly panel: HTMLElement) {
    addEventListener("keydown", (event) => {
      const chat = firstChatBox(panel);
      if (!chat || event.key !== "Enter" || event.target !== document.body) return;
      // Otherwise the same press would go on to send the box.
      event.preventDefault();
      chat.focus();
    });
  }

  /** If the messages are unchanged, their forms keep what is typed in them. */
  show(messages: readonly Signature[], client: Client): void {
    const description = describe(messages);
    if (description === this.description) return;
    this.description = description;
    this.said.clear();
    this.panel.replaceChildren(
      ...messages.map((message) => {
        const [first, second] = message.fields;
        const send: Send = (values) => client.send(message.name, values);
        const isChat = first?.type === "text" && !second;
        return isChat ? this.chatBox(message.name, first, send) : sender(message, send);
      }),
    );
    const chat = firstChatBox(this.panel);
    if (chat) chat.placeholder = `Press Enter to ${chat.placeholder}`;
  }

  /** Puts a refused text back in its box. An accepted text gets no reply to wait for. */
  giveBack(name: string): void {
    const { box, text = "" } = this.said.get(name) ?? {};
    if (box?.value === "") box.value = text;
  }

  private chatBox(name: string, field: VariableInfo, send: Send): HTMLElement {
    const box = textInput({ ...field, initial: "" });
    Object.assign(box, { ariaLabel: name, placeholder: titleOf(name) });
    return briefForm("chat", [box], () => {
      if (box.value.trim() !== "") {
        send({ [field.name]: box.value });
        this.said.set(name, { box, text: box.value });
      }
      box.value = "";
    });
  }
}
