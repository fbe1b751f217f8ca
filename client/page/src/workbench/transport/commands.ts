// What each of the transport's commands asks of a live room, or of a replay.
import type { Session } from "../session/session";
import type { Command } from "./command_queue";

export function perform(session: Session, command: Command): Promise<unknown> {
  if (!("value" in command)) return session.command((api) => api[command.to]());
  const { to, value } = command;
  if (to === "seek") return session.seek(value);
  if (to === "speed") return session.command((api) => api.speed(value));
  const status = session.state.snapshot?.status;
  if (!status || value === 0) return Promise.resolve();
  if (!status.replay && value < 0) return session.seek(status.tick + value);
  return session.command(async (api) => {
    const { tick, steps_left, replay } = await api.step(value);
    // Steps forward would run at the replay's speed, so seek instead. Steps back take no time.
    if (replay && steps_left > 1) await api.seek(Math.min(tick + steps_left, replay.last));
  });
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Saves the tick that shows. A server that may not write gives the text, which is downloaded. */
export function saveScenario(session: Session): Promise<boolean> {
  return session.command(async (api) => {
    const { file, text } = await api.saveScenario(session.state.snapshot?.details?.id);
    if (!file) download("scenario.yaml", text);
    session.tell(
      file
        ? `Saved the scenario as ${file}`
        : "Downloaded the scenario, since only a server with --watch writes files.",
    );
  });
}
