// The bar along the bottom: pause, step and one scrubber, for a live room and for a replay.
import { useCallback, useEffect, useRef, useState } from "react";
import { dropFocusAfterClick, isForTheView } from "../keys";
import type { Session } from "../session/session";
import type { Snapshot } from "../session/snapshot";
import { useStore } from "../session/store";
import { clockText } from "../words";
import { CommandQueue } from "./command_queue";
import { perform, saveScenario } from "./commands";
import { IconButton } from "./icon_button";
import { Scrubber } from "./scrubber";

const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

type Shortcuts = Partial<Record<string, (event: KeyboardEvent) => void>>;

function useShortcuts(shortcuts: Shortcuts) {
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      const act = isForTheView(event) ? shortcuts[event.code] : undefined;
      if (!act) return;
      event.preventDefault();
      act(event);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [shortcuts]);
}

export function Transport({ session, snapshot }: { session: Session; snapshot: Snapshot }) {
  const [queue] = useState(() => new CommandQueue((command) => perform(session, command)));
  const { destination, willPause } = useStore(queue);
  const { presence } = session;
  const { past, isPlaying } = useStore(presence);
  useEffect(() => {
    // Commands that were given in the past, or in another room, must not reach a live one.
    let { api } = presence;
    return presence.subscribe(() => {
      if (presence.api !== api && !presence.state.past) queue.dropWaiting();
      api = presence.api;
    });
  }, [presence, queue]);
  const { status, timeline, details } = snapshot;
  const { replay, tick, tick_rate, recorded_from } = status;
  const { first, last } = replay ?? { first: recorded_from ?? tick, last: tick };
  const position = destination ?? tick;
  const isPaused = willPause ?? status.paused;
  /** A replay that was running goes on when the scrubber is let go. */
  const resumesOnRelease = useRef(false);

  const seek = useCallback((value: number) => queue.push({ to: "seek", value }), [queue]);
  const step = (value: number) => queue.push({ to: "step", value });
  const toggle = () => {
    if (isPaused && replay && position === last) seek(first);
    queue.push({ to: isPaused ? "resume" : "pause" });
  };
  const skipTo = (change?: { tick: number }) => change && (() => seek(change.tick));
  const skipBack = skipTo(timeline.transitions.filter((each) => each.tick < position).at(-1));
  const skipForward = skipTo(timeline.transitions.find((each) => each.tick > position));
  const playerHasKeys = isPlaying && !past;
  useShortcuts({
    BracketLeft: skipBack,
    BracketRight: skipForward,
    ...(!playerHasKeys && {
      Space: ({ repeat }) => repeat || toggle(),
      ArrowLeft: ({ shiftKey }) => step(shiftKey ? -tick_rate : -1),
      ArrowRight: ({ shiftKey }) => step(shiftKey ? tick_rate : 1),
    }),
  });

  return (
    <section
      className="transport"
      aria-label="Transport"
      aria-busy={willPause !== undefined}
      onClick={dropFocusAfterClick}
    >
      <div className="buttons">
        <IconButton name="Previous change of state" keys="[" onClick={skipBack} />
        <IconButton
          name="Step back"
          keys="←, or with Shift a second"
          onClick={position > first ? () => step(-1) : undefined}
        />
        <IconButton
          className="primary"
          name={isPaused ? "Resume" : "Pause"}
          keys="Space"
          onClick={toggle}
        />
        <IconButton name="Step forward" keys="→, or with Shift a second" onClick={() => step(1)} />
        <IconButton name="Next change of state" keys="]" onClick={skipForward} />
      </div>
      <div className="clock">
        <span>
          <b>{clockText(position / tick_rate)}</b>
          {replay && ` / ${clockText(last / tick_rate)}`}
        </span>
        <span className="tick">tick {position}</span>
      </div>
      {replay || recorded_from !== null ? (
        <Scrubber
          {...{ first, last, position, timeline }}
          tickRate={tick_rate}
          onSeek={seek}
          onGrab={() => (resumesOnRelease.current = replay !== null && !isPaused)}
          onRelease={() => {
            if (resumesOnRelease.current && position < last) queue.push({ to: "resume" });
          }}
        />
      ) : (
        <p className="scrubber hint">This room is not being recorded, so it cannot be rewound.</p>
      )}
      <select
        aria-label="Speed"
        disabled={!replay}
        value={replay?.speed ?? 1}
        onChange={({ target }) => queue.push({ to: "speed", value: Number(target.value) })}
      >
        {[...new Set([...speeds, replay?.speed ?? 1])].map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      {replay && !past ? (
        <button
          title="Centre the view of those who watch without the admin's link on the chosen entity"
          disabled={!details || details.id === replay.following}
          onClick={() => void session.command((api) => api.follow(details?.id ?? 0))}
        >
          Show to viewers
        </button>
      ) : (
        <button
          className="go-live"
          title="Return to the live room"
          disabled={!past}
          onClick={() => presence.returnToPresent()}
        >
          Live
        </button>
      )}
      <button
        title="Save this tick as a test that starts from the recording"
        onClick={() => void saveScenario(session)}
      >
        Save scenario
      </button>
    </section>
  );
}
