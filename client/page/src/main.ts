// The game page: it joins the server that it came from, and shows whatever game that is.
import { Client, type Closure, type GameInfo, type Values } from "@statecast/client";
import { byId } from "./dom";
import { Feed } from "./hud/feed";
import { Messages } from "./hud/messages";
import { serverMessage, showBadRoom, showClosure, showProblem } from "./hud/modal";
import { watchTouchMode } from "./input/touch_mode";
import { fetchJoinInfo, type JoinInfo, JoinForm } from "./join";
import { Play } from "./play";
import { type Destination, readQuery, showInAddressBar, navigateTo } from "./rooms/link";
import { showLobby } from "./rooms/lobby";
import { SceneRenderer } from "./scene/scene_renderer";
import { takeTokens } from "./tokens";

watchTouchMode();
const tokens = takeTokens();
const feed = new Feed(byId("feed"));
const messages = new Messages(byId("messages"));

/** A replay has only one room, and a token is good for only one join. */
const mayChangeRoom = ({ game, room }: Client) =>
  !game?.isReplay && (tokens.join === undefined || room === undefined);

function connect(
  renderer: SceneRenderer,
  options: Destination & { readonly parameters: Values },
  onClose: (closure: Closure, client: Client) => void,
): Client {
  let play: Play | undefined;
  const client: Client = new Client(
    new URL("play", location.href).href,
    {
      onEvent: (event) => feed.announce(event, client),
      onRefusal(refusal) {
        feed.refuse(refusal);
        messages.giveBack(refusal.name);
      },
      onGap({ restarted }) {
        if (!restarted) return;
        play?.restart();
        // After a seek, the feed's lines belong to another time.
        if (client.game?.isReplay) feed.clear();
      },
      onClose: (closure) => onClose(closure, client),
    },
    { ...options, token: tokens.join, connectTimeout: 15 },
  );
  addEventListener("pagehide", () => client.close());
  let shown: GameInfo | undefined;
  let last = 0;
  requestAnimationFrame(function frame(now) {
    if (!client.closure) requestAnimationFrame(frame);
    client.update();
    const { game, room } = client;
    if (!game || (client.closure && !play)) return;
    if (game !== shown && !game.isReplay) {
      messages.show(game.messages, client);
      if (room !== undefined) showInAddressBar(room);
      byId("show-lobby").hidden = !mayChangeRoom(client);
    }
    shown = game;
    messages.update(client.sample(game.player));
    play ??= new Play(renderer, client, game, tokens.admin);
    play.draw(game, Math.min((now - last) / 1000, 0.25));
    last = now;
  });
  return client;
}

function join(renderer: SceneRenderer, joinInfo: JoinInfo | undefined): void {
  if (!joinInfo) return showClosure({ reason: "unreachable", message: "" });
  document.title = `${joinInfo.game} · Statecast`;
  const destination = readQuery(location.search, joinInfo.room_parameters);
  let client: Client | undefined;
  const chooseRoom = () =>
    void showLobby(
      joinInfo.room_parameters,
      () => (client?.game && !client.closure ? client.room : undefined),
      (next) => navigateTo(next, tokens.join),
    );
  byId("show-lobby").addEventListener("click", chooseRoom);

  const enter = (parameters: Values) => {
    client = connect(renderer, { ...destination, parameters }, (closure, ended) => {
      const isRefused = closure.reason === "bad_parameters";
      // The server validates the room before it issues a ticket, and the player's parameters after.
      if (isRefused && hasAsked && ended.room === undefined) showBadRoom(closure, chooseRoom);
      else if (isRefused && form) form.show(serverMessage(closure));
      else showClosure(closure, mayChangeRoom(ended) ? chooseRoom : undefined);
    });
    // Parameters that are too large to send end a client at once.
    const hasAsked = !client.closure;
  };
  const form =
    joinInfo.parameters.length > 0
      ? new JoinForm(joinInfo, destination.room, enter, chooseRoom)
      : undefined;
  if (form) form.show();
  else enter({});
}

// A browser loads nothing for a link that changes only the fragment, as one with a token may, nor
// for a step back to the room before.
addEventListener("popstate", () => location.reload());

const renderer = SceneRenderer.create(byId("view") as HTMLCanvasElement);
if (renderer) void fetchJoinInfo().then((joinInfo) => join(renderer, joinInfo));
else
  showProblem(
    "This browser cannot draw the game",
    "The page needs WebGL 2, which is missing or turned off.",
  );
