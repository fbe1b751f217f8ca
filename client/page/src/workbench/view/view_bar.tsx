// The bar over the game's view: whether the camera follows, and which overlays are drawn.
import { useEffect, useRef } from "react";
import { explain } from "../api/admin";
import { dropFocusAfterClick } from "../keys";
import { usePreferences } from "../layout/preferences";
import type { Session } from "../session/session";
import { useStore } from "../session/store";
import type { GameView } from "./game_view";

const titles = {
  paths: "Paths",
  cones: "View cones",
  bodies: "Bodies",
  navmesh: "Navmesh",
  solids: "Solids",
  hud: "HUD",
};
type Overlay = keyof typeof titles;
const usual = { paths: true, cones: true, bodies: false, navmesh: false, solids: false, hud: true };

const cameraHelp =
  "Drag to orbit. Drag with the right button or Shift, or press W A S D, to pan. The wheel zooms.";

/** Each size of body has a navmesh of its own, so it shows that of the chosen kind. */
function useNavmesh(session: Session, { overlays }: GameView, isShown: boolean) {
  const { api, kind, status } = useStore(session).snapshot ?? {};
  const [name, reloadedOn] = [kind?.name, status?.reloaded_on];
  useEffect(() => {
    if (!isShown) return;
    let isWanted = true;
    api?.navmesh(name).then(
      ({ triangles }) => {
        if (!isWanted) return;
        overlays.setNavmesh(triangles);
        if (triangles.length === 0)
          session.tell("There is no navmesh: the ground is flat, or this kind finds no paths.");
      },
      (error: unknown) => session.tell(explain(error), true),
    );
    return () => void (isWanted = false);
  }, [session, overlays, isShown, api, name, reloadedOn]);
}

/** Closes a menu on Escape, or on a press outside it. */
function useDismissal() {
  const menu = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    const listening = new AbortController();
    const closeIf = (isDismissed: boolean) => isDismissed && menu.current?.removeAttribute("open");
    const isOutside = ({ target }: Event) => !menu.current?.contains(target as Node);
    addEventListener("pointerdown", (event) => closeIf(isOutside(event)), listening);
    addEventListener("keydown", ({ key }) => closeIf(key === "Escape"), listening);
    return () => listening.abort();
  }, []);
  return menu;
}

export function ViewBar({ session, view }: { session: Session; view: GameView }) {
  const { isPanned, hasSolids } = useStore(view);
  const { isPlaying, past } = useStore(session.presence);
  const [shown, setShown] = usePreferences("overlays", usual);
  const menu = useDismissal();
  useNavmesh(session, view, shown.navmesh);
  useEffect(() => {
    const { solids, hud, ...groups } = shown;
    document.body.classList.toggle("without-hud", !hud);
    view.showsSolids = solids;
    for (const [name, isShown] of Object.entries(groups))
      view.overlays[name as keyof typeof groups].visible = isShown;
  }, [view, shown]);

  const overlays = (Object.keys(titles) as Overlay[]).filter((n) => hasSolids || n !== "solids");
  return (
    <header className="pane-bar view-bar" onClick={dropFocusAfterClick}>
      <h2>Game</h2>
      {(!isPlaying || past) && (
        <button
          aria-pressed={!isPanned}
          title={`Keep the chosen entity in view. ${cameraHelp}`}
          onClick={() => (isPanned ? view.follow() : view.stopFollowing())}
        >
          Follow entity
        </button>
      )}
      <details ref={menu}>
        <summary>Overlays</summary>
        <fieldset aria-label="Overlays">
          {overlays.map((name) => (
            <label key={name}>
              <input
                type="checkbox"
                checked={shown[name]}
                onChange={({ target }) => setShown({ [name]: target.checked })}
              />
              {titles[name]}
            </label>
          ))}
        </fieldset>
      </details>
    </header>
  );
}
