// Mounts the workbench round the game. The page loads it only when it has an admin's token.
import { useEffect } from "react";
import { createRoot } from "react-dom/client";
import { byId, element } from "../dom";
import type { Seat } from "../seat";
import type { Viewport } from "../viewport";
import "./theme.css";
import "./layout/layout.css";
import "./layout/bars.css";
import "./layout/rows.css";
import "./account/account.css";
import "./lists/lists.css";
import "./transport/transport.css";
import "./view/hud.css";
import { Admin } from "./api/admin";
import { ErrorBoundary } from "./layout/error_boundary";
import { Notice } from "./layout/notice";
import { RoomPanes } from "./layout/room_panes";
import { Splitters } from "./layout/splitters";
import { TopBar } from "./layout/top_bar";
import { Presence } from "./session/presence";
import { Session } from "./session/session";
import { useStore } from "./session/store";
import { GameView } from "./view/game_view";
import { ViewBar } from "./view/view_bar";

function Workbench({ session, view }: { session: Session; view: GameView }) {
  const { snapshot, problem } = useStore(session);
  const { isPlaying, past } = useStore(session.presence);
  const isWatching = !isPlaying || past !== undefined;
  useEffect(() => {
    // The keyboard can reach a free camera. A player's keys need the focus to be nowhere.
    if (isWatching) byId("view").tabIndex = 0;
    return () => byId("view").removeAttribute("tabindex");
  }, [isWatching]);
  return (
    <>
      <TopBar session={session} />
      <ViewBar session={session} view={view} />
      {past && <div className="past-frame" />}
      {snapshot ? (
        <ErrorBoundary>
          <RoomPanes session={session} snapshot={snapshot} />
        </ErrorBoundary>
      ) : (
        <div className="pane no-room">
          <p>{problem}</p>
        </div>
      )}
      <Splitters />
      <Notice session={session} />
    </>
  );
}

export function mountWorkbench(token: string, viewport: Viewport, seat: Seat): void {
  const admin = new Admin(token);
  const session = new Session(admin, new Presence(admin, viewport, seat));
  const view = (viewport.inspection = new GameView(session, viewport.renderer.scene));
  session.start();
  const root = Object.assign(element("div"), { id: "workbench" });
  createRoot(document.body.appendChild(root)).render(<Workbench session={session} view={view} />);
}
