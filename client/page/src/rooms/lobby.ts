// The card on which a player picks a room: a listed one, a quick match, a private one, or by name.
import { button, byId, dropFocus, element, form } from "../dom";
import { type FieldInfo, Fields, textInput } from "../hud/fields";
import { anyRoom, type Destination, newPrivateRoom } from "./link";
import { RoomList } from "./list";

const refreshMilliseconds = 2000;

function nameBox(): HTMLInputElement {
  return Object.assign(textInput({ name: "room name", type: "text", max: 64 }), {
    placeholder: "Name of a room",
    pattern: "[A-Za-z0-9_\\-]+",
    title: "Letters, digits, _ and -",
    required: true,
    spellcheck: false,
  });
}

function forms(declared: readonly FieldInfo[], go: (to: Destination) => void): HTMLElement[] {
  const fields = new Fields(declared);
  const enter = (room: string) => go({ room, roomParameters: fields.read() });
  const name = nameBox();
  const openPrivate = button("quiet", "Private room", () => {
    if (match.reportValidity()) enter(newPrivateRoom());
  });
  const starts = element("div", "starts", element("button", "", "Quick match"), openPrivate);
  const match = form("match", [...fields.rows, starts], () => enter(anyRoom));
  const open = form("open", [name, element("button", "quiet", "Open")], () => {
    if (match.reportValidity()) enter(name.value.toLowerCase());
  });
  return [match, element("div", "or", "or"), open];
}

/** It keeps its list fresh until it is closed. `joined` gives the room that the page is in. */
export async function showLobby(
  declared: readonly FieldInfo[],
  joined: () => string | undefined,
  go: (destination: Destination) => void,
): Promise<void> {
  const list = new RoomList(go);
  const close = button("close", "×", () => card.close());
  close.ariaLabel = "Close";
  const heading = element("header", "", element("h2", "", "Rooms"), close);
  const content = element("div", "", heading, list.element, ...forms(declared, go));
  const card = Object.assign(element("dialog", "", content), { id: "lobby", ariaLabel: "Rooms" });
  // Its content covers it, so a press on the dialog itself is one on its backdrop.
  card.addEventListener("pointerdown", ({ target }) => {
    if (target === card) card.close();
  });
  card.addEventListener("close", () => card.remove());
  // Closing gives the focus back to whatever had it, and a button would keep Space from the game.
  dropFocus();
  byId("game").appendChild(card).showModal();
  while (card.open) {
    await list.refresh(joined());
    await new Promise((resolve) => setTimeout(resolve, refreshMilliseconds));
  }
}
