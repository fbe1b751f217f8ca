// The list of open rooms, each with a link to join it.
import { listRooms, type RoomInfo } from "@statecast/client";
import { button, element, setText } from "../dom";
import { parametersText } from "../hud/values";
import type { Destination } from "./link";

const mostRows = 100;

export class RoomList {
  private readonly rows = element("ul", "");
  private readonly remark = element("p", "", "Looking for rooms…");
  readonly element = element("div", "list", this.rows, this.remark);
  /** What the rows show, as JSON. */
  private shown = "";

  constructor(private readonly go: (destination: Destination) => void) {
    this.remark.role = "status";
  }

  /** `joined` is the room that the page is in. */
  async refresh(joined: string | undefined): Promise<void> {
    const rooms = await listRooms(location.href).catch(() => undefined);
    if (!rooms) {
      this.show([], joined, "The server gave no list of rooms.");
      return;
    }
    const rank = ({ name, players, maxPlayers }: RoomInfo) =>
      name === joined ? 0 : players < maxPlayers ? 1 : 2;
    rooms.sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
    const rest = rooms.splice(mostRows).length;
    const more = rest > 0 ? `And ${rest} more.` : "";
    this.show(rooms, joined, rooms.length === 0 ? "No room is open yet." : more);
  }

  private show(rooms: readonly RoomInfo[], joined: string | undefined, remark: string): void {
    setText(this.remark, remark);
    const description = JSON.stringify([rooms, joined]);
    if (description === this.shown) return;
    this.shown = description;
    const focused = this.rows.querySelector(":focus")?.ariaLabel;
    this.rows.replaceChildren(...rooms.map((room) => this.row(room, room.name === joined)));
    for (const each of this.rows.querySelectorAll("button"))
      if (each.ariaLabel === focused) each.focus();
  }

  private row({ name, players, maxPlayers, parameters }: RoomInfo, isJoined: boolean): HTMLElement {
    const terms = parametersText(parameters);
    // With its parameters, so that the link opens the same sort of room once this one has closed.
    const join = button("quiet", "Join", () => this.go({ room: name, roomParameters: parameters }));
    join.ariaLabel = `Join ${name}`;
    const obstacle = isJoined ? "You are here" : players >= maxPlayers ? "Full" : "";
    return element(
      "li",
      isJoined ? "joined" : "",
      element("div", "", element("b", "", name), element("small", "", terms)),
      element("span", "seats", `${players}/${maxPlayers}`),
      obstacle ? element("span", "obstacle", obstacle) : join,
    );
  }
}
