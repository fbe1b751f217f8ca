// The bar across the top: the room, whether it is live, paused or past, and the choice of layout.
import { useEffect, useState } from "react";
import { type Admin, isRefusedToken } from "../api/admin";
import type { Status } from "../api/room";
import { dropFocusAfterClick } from "../keys";
import type { Session } from "../session/session";
import { useStore } from "../session/store";
import { usePreferences } from "./preferences";

const roomsMilliseconds = 2000;
const layouts = {
  Game: "Give the game most of the window",
  Split: "Show the game beside the canvas",
  Canvas: "Give the canvas most of the window",
};

interface RoomListing {
  readonly name: string;
  readonly players: number;
  readonly max_players: number;
}

function useRooms(admin: Admin): readonly RoomListing[] {
  const [rooms, setRooms] = useState<readonly RoomListing[]>([]);
  useEffect(() => {
    const refresh = () =>
      admin.get<{ rooms: RoomListing[] }>("/rooms").then(
        (answer) => setRooms(answer.rooms),
        // The session says what is wrong.
        (error: unknown) => isRefusedToken(error) && clearInterval(timer),
      );
    const timer = setInterval(() => void refresh(), roomsMilliseconds);
    void refresh();
    return () => clearInterval(timer);
  }, [admin]);
  return rooms;
}

function RoomChooser({ session }: { session: Session }) {
  const { name: present } = useStore(session.presence).room;
  const rooms = useRooms(session.admin);
  return (
    <select
      aria-label="Room"
      value={present}
      onChange={({ target }) => session.presence.watch(target.value)}
    >
      {!rooms.some(({ name }) => name === present) && <option>{present}</option>}
      {rooms.map(({ name, players, max_players }) => (
        <option key={name} value={name}>
          {name} ({players}/{max_players})
        </option>
      ))}
    </select>
  );
}

function describe(status: Status, isPast: boolean): [mode: string, title: string, detail: string] {
  const { stopped_by, breakpoints, replay, paused, tick } = status;
  const hit = breakpoints.find(({ id }) => id === stopped_by?.breakpoint);
  if (stopped_by) {
    const cause = hit ? `${hit.kind} ${stopped_by.entity} ${hit.text}` : "a breakpoint";
    return ["stopped", `Stopped on tick ${tick}`, cause];
  }
  if (replay?.problem) return ["stopped", "Replay", replay.problem];
  if (isPast)
    return [
      "past",
      "The past",
      "Only this tab has gone back. The players are still in the present.",
    ];
  if (replay) return ["past", "Replay", ""];
  return paused ? ["paused", "Paused", "for every player"] : ["live", "Live", ""];
}

function LayoutChooser() {
  const [{ layout }, setPreferences] = usePreferences("layout", { layout: "Split" });
  useEffect(() => void (document.body.dataset.layout = layout), [layout]);
  return (
    <div className="segments" role="group" aria-label="Layout">
      {Object.entries(layouts).map(([name, title]) => (
        <button
          key={name}
          title={title}
          aria-pressed={name === layout}
          onClick={() => setPreferences({ layout: name })}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

export function TopBar({ session }: { session: Session }) {
  const { presence } = session;
  const { snapshot, problem } = useStore(session);
  const { room, isPlaying, problem: viewProblem } = useStore(presence);
  const isPast = snapshot !== undefined && snapshot.api !== room;
  const [mode, title, detail] =
    problem || viewProblem
      ? ["stopped", "Not connected", problem || viewProblem]
      : snapshot
        ? describe(snapshot.status, isPast)
        : ["", "Connecting…", ""];
  const isRecording = Boolean(snapshot?.status.replay) && !isPast;
  return (
    <header className={`top-bar ${mode}`} onClick={dropFocusAfterClick}>
      <h1>Statecast</h1>
      {!isRecording && <RoomChooser session={session} />}
      {!isRecording && (
        <button
          title={isPlaying ? "Give up the seat, and watch" : "Join this room as a player"}
          onClick={() => (isPlaying ? presence.watch() : presence.play())}
        >
          {isPlaying ? "Watch" : "Play"}
        </button>
      )}
      <p className="mode" role="status" aria-label="The room" title={detail}>
        <b>{title}</b> <span>{detail}</span>
      </p>
      <LayoutChooser />
    </header>
  );
}
