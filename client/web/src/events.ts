// The events of a frame, with what they carry. They belong to no visit: their entities need not be in view.
import { check, listOf, required } from "./checked_buffer.js";
import type { Definitions } from "./definitions.js";
import type { Notice } from "./notices.js";
import { valuesOf } from "./variables.js";
import type * as wire from "./wire.js";

/** Throws FrameError. */
export function readEvents(frame: wire.Frame, game: Definitions): Notice[] {
  const payloads = listOf(frame.payloadsLength(), (i) => frame.payloads(i));
  let taken = 0;
  const notices = listOf(frame.eventsLength(), (i) => frame.events(i)).map((event): Notice => {
    const [entity, tick] = [event.entity(), event.tick()];
    const { name, fields, words } = required(game.events[event.name()], "there is no such event");
    const kind = required(game.kinds[event.kind()], "there is no such kind").name;
    check(tick <= frame.tick(), "a record is later than its frame");
    check(taken + words <= payloads.length, "the payloads do not match the events");
    const values = valuesOf(fields, payloads.slice(taken, taken + words));
    taken += words;
    return { callback: "onEvent", change: { entity, kind, tick, name, values } };
  });
  check(taken === payloads.length, "the payloads do not match the events");
  return notices;
}
