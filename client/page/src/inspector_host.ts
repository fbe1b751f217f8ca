// The interface through which the inspector uses the page.
import type { Client, Entity } from "@statecast/client";
import type { Scene } from "three";
import type { Stage } from "./scene/stage";

export interface InspectorHost {
  /** The admin's token, from the link that opened the page. */
  readonly token: string;
  /** The name of the room that the page is in, which changes when the player travels. */
  readonly room: () => string;
  /**
   * Empty, as high as the window and at its right. The game takes the width that it leaves, and
   * gets no keys while one of its fields has the focus.
   */
  readonly panel: HTMLElement;
  /** Empty and hidden, under the game: the place for a replay's controls. */
  readonly transport: HTMLElement;
  /** In the world's own metres and axes. */
  readonly scene: Scene;
  /** What draws the level, which may change when the game reloads or the player travels. */
  readonly stage: () => Stage;
  /** The client has joined, so its `game` is set. */
  readonly client: Client;
  /** The character that the user last clicked on. The page marks it with a ring. */
  readonly picked: { entity: Entity | undefined };
  /** Tells a replay's camera whom to follow. Zero leaves the choice to the page. */
  follow(entity: Entity): void;
  /** The listener runs before each frame is drawn, once the client's timeline has moved. */
  onFrame(listener: () => void): void;
}
