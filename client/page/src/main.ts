// The game page: it joins the server that it came from, and shows whatever game that is.
import { byId } from "./dom";
import { showProblem } from "./hud/modal";
import { watchTouchMode } from "./input/touch_mode";
import { SceneRenderer } from "./scene/scene_renderer";
import { Seat } from "./seat";
import { takeTokens } from "./tokens";
import { Viewport } from "./viewport";

function start(renderer: SceneRenderer): void {
  const viewport = new Viewport(renderer);
  const seat = new Seat(viewport, tokens.join);
  const { admin } = tokens;
  if (admin === undefined) return void seat.join();
  import("./workbench/workbench").then(
    ({ mountWorkbench }) => mountWorkbench(admin, viewport, seat),
    () =>
      showProblem("The workbench could not be loaded", "The server or the network may be down."),
  );
}

watchTouchMode();
const tokens = takeTokens();

// A page that comes back from the browser's cache has a dead connection, and has stored its key.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});

// A browser loads nothing for a link that changes only the fragment, as one with a token may, nor
// for a step back to the room before.
addEventListener("popstate", () => location.reload());

const renderer = SceneRenderer.create(byId("view") as HTMLCanvasElement);
if (renderer) start(renderer);
else
  showProblem(
    "This browser cannot draw the game",
    "The page needs WebGL 2, which is missing or turned off.",
  );
