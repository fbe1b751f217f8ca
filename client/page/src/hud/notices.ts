// What the game tells its players: the text variable `notice` of the room, and that of the player.
import type { Sample } from "@statecast/client";
import { element } from "../dom";
import { noticeOf } from "./values";

/** Characters. A longer notice is prose, which would cover the game if it were large. */
const longestHeadline = 64;

class Notice {
  readonly element = element("div", "");
  private text: string | undefined;

  update(sample: Sample | undefined): void {
    const text = sample && noticeOf(sample);
    if (text === this.text) return;
    this.text = text;
    // A new element plays the animation again, which shows it large at first.
    const className = (text?.length ?? 0) > longestHeadline ? "notice long" : "notice";
    this.element.replaceChildren(...(text === undefined ? [] : [element("p", className, text)]));
  }
}

export class Notices {
  private readonly room = new Notice();
  private readonly player = new Notice();

  constructor(list: HTMLElement) {
    list.append(this.room.element, this.player.element);
  }

  update(room: Sample | undefined, player: Sample | undefined): void {
    this.room.update(room);
    this.player.update(player);
  }
}
