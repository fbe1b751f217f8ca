// The game page: it joins the server that it came from, and shows whatever game that is.
import { Client, type Closure, type GameInfo, type Values } from "@statecast/client";
import { byId } from "./dom";
import { Feed } from "./hud/feed";
import { Messages } from "./hud/messages";
import { showClosure, showNotice } from "./hud/notice";
import { fetchInvitation, type Invitation, JoinForm } from "./join";
import { Play } from "./play";
import { Stage } from "./stage/stage";

/** Takes it out of the address bar, from where it would be copied, bookmarked and shown. */
function takeJoinToken(): string | undefined {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const token = fragment.get("join");
  if (token === null) return undefined;
  fragment.delete("join");
  history.replaceState(null, "", Object.assign(new URL(location.href), { hash: String(fragment) }));
  return token;
}

const token = takeJoinToken();
const feed = new Feed(byId("feed"));
const messages = new Messages(byId("messages"));

function connect(stage: Stage, parameters: Values, onClose: (closure: Closure) => void): void {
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
        // After a seek, its lines are of another time.
        if (client.game?.isReplay) feed.clear();
      },
      onClose,
    },
    { parameters, token, connectTimeout: 15 },
  );
  addEventListener("pagehide", () => client.close());
  let shown: GameInfo | undefined;
  let last = 0;
  requestAnimationFrame(function frame(now) {
    if (!client.closure) requestAnimationFrame(frame);
    client.update();
    const { game } = client;
    if (!game || (client.closure && !play)) return;
    if (game !== shown && !game.isReplay) messages.show(game.messages, client);
    shown = game;
    play ??= new Play(stage, client, game);
    play.draw(game, Math.min((now - last) / 1000, 0.25));
    last = now;
  });
}

function join(stage: Stage, invitation: Invitation | undefined): void {
  if (!invitation) return showClosure({ reason: "unreachable", message: "" });
  document.title = `${invitation.game} · Statecast`;
  if (invitation.parameters.length === 0) return connect(stage, {}, showClosure);

  const form = new JoinForm(invitation, (parameters) =>
    connect(stage, parameters, (closure) => {
      // The server's own words follow the client's "the server ended the connection (…): ".
      if (closure.reason === "bad_parameters") form.show(closure.message.replace(/^.*?\): /, ""));
      else showClosure(closure);
    }),
  );
  form.show();
}

// A link with a token, opened in a tab that shows the game already, changes only the fragment.
addEventListener("hashchange", () => location.reload());

const stage = Stage.create(byId("view") as HTMLCanvasElement);
if (stage) void fetchInvitation().then((invitation) => join(stage, invitation));
else
  showNotice(
    "This browser cannot draw the game",
    "The page needs WebGL 2, which is missing or turned off.",
  );
