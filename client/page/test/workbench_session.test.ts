// Which room the session's requests go to, with a stand-in for the server.
import { expect, onTestFinished, test, vi } from "vitest";
import { Admin } from "../src/workbench/api/admin";
import { RoomApi } from "../src/workbench/api/room_api";
import type { Presence, PresenceState } from "../src/workbench/session/presence";
import { Session } from "../src/workbench/session/session";
import { Store } from "../src/workbench/session/store";

class FakePresence extends Store<PresenceState> {
  get api(): RoomApi {
    return this.state.past ?? this.state.room;
  }
}

const settle = () => new Promise(setImmediate);

/** A session that has read an empty room. A forced state stops that room, as at a breakpoint. */
async function openSession() {
  const [gets, posts]: [string[], string[]] = [[], []];
  const answer = { epoch: 1, paused: false, entities: [], kinds: [], complete: true };
  vi.stubGlobal("fetch", (url: string, { method }: RequestInit) => {
    (method === "POST" ? posts : gets).push(url.replace("admin/rooms/", ""));
    answer.paused ||= url.endsWith("/force");
    const text = JSON.stringify(answer);
    return Promise.resolve({ ok: true, text: () => Promise.resolve(text) });
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  const admin = new Admin("token");
  const room = new RoomApi(admin, "main");
  const presence = new FakePresence({ room, past: undefined, isPlaying: false, problem: "" });
  const session = new Session(admin, presence as unknown as Presence);
  session.search("");
  await settle();
  const rewind = () => {
    presence.update({ past: new RoomApi(admin, "past") });
    return settle();
  };
  return { session, presence, rewind, gets, posts };
}

test("a command that was given in the past does not reach the live room", async () => {
  const { session, presence, rewind, posts } = await openSession();
  await rewind();
  expect(await session.command((api) => api.resume())).toBe(true);
  const late = session.command((api) => api.pause());
  presence.update({ past: undefined });
  expect(await late).toBe(false);
  expect(posts).toEqual(["past/resume"]);
});

test("the live room is still asked while its past shows, so it keeps its breakpoints", async () => {
  const { rewind, gets } = await openSession();
  gets.length = 0;
  await rewind();
  expect(gets).toContain("main/kinds");
});

test("an order steps a paused room, but not past a breakpoint that the order hit", async () => {
  const { session, posts } = await openSession();
  await session.order((api) => api.force(2, "Flee"));
  expect(posts).toEqual(["main/entities/2/force"]);
  await session.order((api) => api.set(2, "health", "1"));
  expect(posts.slice(1)).toEqual(["main/entities/2/set", "main/step"]);
});
