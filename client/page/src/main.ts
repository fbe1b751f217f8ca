// The game page: it joins the server that it came from, and shows whatever game that is.
import { Client, type Closure, type GameInfo, type Reason, type Values } from "@statecast/client";
import { byId } from "./dom";
import { keepTabGuest, tabGuest } from "./guest";
import { Feed } from "./hud/feed";
import { Messages } from "./hud/messages";
import {
  serverMessage,
  showBadRoom,
  showClosure,
  showGuestReplaced,
  showProblem,
} from "./hud/modal";
import { watchTouchMode } from "./input/touch_mode";
import { fetchJoinInfo, type JoinInfo, JoinForm } from "./join";
import { Play } from "./play";
import { ResumingClient, type SavedPlayer, savePlayer, takeSavedPlayer } from "./resume";
import { watchCopyLink } from "./rooms/copy_link";
import {
  type Destination,
  joinedBy,
  linkTo,
  navigateTo,
  readQuery,
  roomIn,
  showInAddressBar,
} from "./rooms/link";
import { showLobby } from "./rooms/lobby";
import { SceneRenderer } from "./scene/scene_renderer";
import { takeTokens } from "./tokens";

watchTouchMode();
const tokens = takeTokens();
const feed = new Feed(byId("feed"));
const messages = new Messages(byId("messages"));

interface Attempt {
  readonly client: Client;
  /** The room that it asked for. */
  readonly room: string;
  readonly token: string | undefined;
  /** What the address names. The game may let nobody into a traveller's room by a link. */
  linked: Destination;
}

/** The latest attempt to join. */
let current: Attempt | undefined;

/** A replay has only one room, and a token is good for only one join. */
const mayChangeRoom = ({ game, room }: Client) =>
  !game?.isReplay && !(current?.token !== undefined && room !== undefined);

/** With a `saved` player, it resumes that player or else ends. */
function connect(
  renderer: SceneRenderer,
  options: Destination & { readonly parameters?: Values; readonly saved?: SavedPlayer },
  onClose: (closure: Closure, client: Client) => void,
): Client {
  const { saved, parameters = {}, ...linked } = options;
  const room = saved?.room ?? linked.room;
  const token = saved ? saved.token : tokens.join;
  let hasTravelled = room !== linked.room;
  let play: Play | undefined;
  const client: Client = new (saved ? ResumingClient : Client)(
    new URL("play", location.href).href,
    {
      onEvent: (event) => feed.announce(event, client),
      onRefusal(refusal) {
        feed.refuse(refusal);
        messages.giveBack(refusal.name);
      },
      onGap({ restarted, travelled }) {
        hasTravelled ||= travelled;
        if (travelled) play?.arrive();
        if (!restarted) return;
        play?.restart();
        // After a seek, the feed's lines belong to another time.
        if (client.game?.isReplay) feed.clear();
      },
      onClose: (closure) => onClose(closure, client),
    },
    {
      ...linked,
      room,
      parameters,
      token,
      guest: tabGuest(),
      resumeKey: saved?.resumeKey,
      connectTimeout: 15,
    },
  );
  const attempt: Attempt = (current = { client, room, token, linked });
  let shown: GameInfo | undefined;
  let last = 0;
  requestAnimationFrame(function frame(now) {
    if (!client.closure) requestAnimationFrame(frame);
    const seconds = Math.min((now - last) / 1000, 0.25);
    last = now;
    play?.readInput(seconds);
    client.update();
    const { game } = client;
    if (!game || (client.closure && !play)) return;
    if (game !== shown && !game.isReplay) {
      messages.show(game, client);
      keepTabGuest(client.guest);
      if (!hasTravelled) showInAddressBar((attempt.linked = joinedBy(client)));
      byId("room-actions").hidden = !mayChangeRoom(client);
    }
    shown = game;
    messages.update(client.samplePlayer());
    play ??= new Play(renderer, client, game, tokens.admin);
    play.draw(game, seconds);
  });
  return client;
}

function join(renderer: SceneRenderer, joinInfo: JoinInfo | undefined): void {
  if (!joinInfo) return showClosure({ reason: "unreachable", message: "" });
  document.title = `${joinInfo.game} · Statecast`;
  const destination = readQuery(location.search, joinInfo.room_parameters);
  const chooseRoom = () =>
    void showLobby(
      joinInfo.room_parameters,
      () => (current?.client.game && !current.client.closure ? current.client.room : undefined),
      (next) => navigateTo(next, tokens.join),
    );
  byId("show-lobby").addEventListener("click", chooseRoom);
  watchCopyLink(() => linkTo(current?.linked ?? destination));
  const showEnd = (closure: Closure, ended: Client) =>
    closure.reason === "replaced" && ended.guest !== ""
      ? showGuestReplaced()
      : showClosure(closure, mayChangeRoom(ended) ? chooseRoom : undefined);

  const enter = (parameters: Values) => {
    const client = connect(renderer, { ...destination, parameters }, (closure, ended) => {
      const isRefused = closure.reason === "bad_parameters";
      // The server validates the room before it issues a ticket, and the player's parameters after.
      if (isRefused && hasAsked && ended.room === undefined) showBadRoom(closure, chooseRoom);
      else if (isRefused && form) form.show(serverMessage(closure));
      else showEnd(closure, ended);
    });
    // Parameters that are too large to send end a client at once.
    const hasAsked = !client.closure;
  };
  const form =
    joinInfo.parameters.length > 0
      ? new JoinForm(joinInfo, destination.room, enter, chooseRoom)
      : undefined;
  const joinAsNew = () => (form ? form.show() : enter({}));

  const saved = takeSavedPlayer(destination.room);
  // A token may be for another user than the saved player's.
  if (!saved || tokens.join !== undefined) return joinAsNew();
  connect(renderer, { ...destination, saved }, (closure, ended) => {
    if (closure.reason === "expired" && !ended.game) joinAsNew();
    else showEnd(closure, ended);
  });
}

/** After these, the server may still have the player. */
const networkFailures: readonly Reason[] = ["unreachable", "connection_lost", "server_silent"];

// The server takes an unloading page's connection for lost, and keeps its player for a while.
addEventListener("pagehide", () => {
  if (!current) return;
  const { client, token, linked } = current;
  const { room = current.room, resumeKey, closure } = client;
  // A choice of another room has already changed the address.
  if (linked.room !== roomIn(location.search)) client.close();
  else if (resumeKey !== "" && (!closure || networkFailures.includes(closure.reason)))
    savePlayer({ room, linkedRoom: linked.room, resumeKey, token });
});

// A page that comes back from the browser's cache has a dead connection, and has stored its key.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});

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
