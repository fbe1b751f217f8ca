// The bar under a replay: a scrubber, play and step, the speeds, and whom the camera follows.
import type { Entity } from "@statecast/client";
import { MathUtils } from "three";
import type { InspectorHost } from "../inspector_host";
import type { Replay } from "./api";
import { button, html, setText, svg } from "./dom";
import type { ReplayCommandQueue } from "./replay_commands";
import "./replay_bar.css";

const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
/** The answer to a seek may come before its first frame does. */
const settlingMilliseconds = 150;

const icons = {
  play: ["Play", "Space", "M5 2.5v11l9-5.5z"],
  pause: ["Pause", "Space", "M3.5 2.5h3v11h-3zM9.5 2.5h3v11h-3z"],
  back: ["Step back", "←, or with Shift a second", "M3 3h2v10H3zM13 3v10L6 8z"],
  forward: ["Step forward", "→, or with Shift a second", "M11 3h2v10h-2zM3 3v10l7-5z"],
} as const;

function setIcon(target: HTMLElement, icon: keyof typeof icons): HTMLElement {
  const [label, key, d] = icons[icon];
  if (target.ariaLabel === label) return target;
  target.replaceChildren(svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d })));
  return Object.assign(target, { ariaLabel: label, title: `${label} (${key})` });
}

function clockText(seconds: number): string {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export class ReplayBar {
  private readonly scrubber = html("input");
  private readonly play = button("toggle", "", () => this.toggle());
  private readonly time = html("b");
  private readonly length = html("span");
  private readonly tick = html("span", "at");
  private readonly speeds = new Map(
    speeds.map((value) => [
      value,
      button("", `${value}×`, () => this.commandQueue.push({ to: "speed", value })),
    ]),
  );
  private readonly following = html("span", "following");
  private readonly follow = button("follow", "", () => {
    this.commandQueue.push({ to: "follow", value: this.host.picked.entity ?? 0 });
  });
  private readonly problem = html("p", "problem");
  private paused = true;
  /** Set while the scrubber is being dragged. The replay is paused meanwhile. */
  private drag: { readonly wasPlaying: boolean } | undefined;
  private sought = { tick: 0, shownUntil: 0 };

  constructor(
    private readonly host: InspectorHost,
    private readonly commandQueue: ReplayCommandQueue,
    private replay: Replay,
  ) {
    const { scrubber } = this;
    Object.assign(scrubber, { type: "range", ariaLabel: "Position" });
    scrubber.addEventListener("input", () => this.seek(scrubber.valueAsNumber));
    scrubber.addEventListener("pointerdown", () => this.grab());
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => this.release());
    addEventListener("keydown", (event) => this.press(event));

    const speedGroup = html("div", "speeds", ...this.speeds.values());
    Object.assign(speedGroup, { role: "group", ariaLabel: "Speed" });
    this.problem.role = "alert";
    const back = button("", "", () => this.step(-1));
    const forward = button("", "", () => this.step(1));
    host.transport.append(
      this.problem,
      scrubber,
      html(
        "div",
        "row",
        html("div", "buttons", setIcon(back, "back"), this.play, setIcon(forward, "forward")),
        html("div", "clock", html("span", "", this.time, this.length), this.tick),
        html("div", "subject", this.following, this.follow),
        speedGroup,
      ),
    );
    host.transport.hidden = false;
    host.onFrame(() => this.show());
  }

  update(replay: Replay, paused: boolean): void {
    this.replay = replay;
    this.paused = paused;
    this.show();
  }

  private get tickRate(): number {
    return this.host.client.game?.tickRate ?? 1;
  }

  private get isPaused(): boolean {
    return this.commandQueue.willPause ?? this.paused;
  }

  /** The tick on the screen, or the one that is about to be. */
  private get position(): number {
    const { first, last } = this.replay;
    const isSeeking = this.drag !== undefined || performance.now() < this.sought.shownUntil;
    const tick = isSeeking ? this.sought.tick : Math.floor(this.host.client.time);
    return MathUtils.clamp(this.commandQueue.destination ?? tick, first, last);
  }

  private show(): void {
    const { first, last, speed, following, problem } = this.replay;
    if (this.commandQueue.destination !== undefined)
      this.sought.shownUntil = performance.now() + settlingMilliseconds;
    const { position, scrubber, tickRate } = this;
    Object.assign(scrubber, { min: first, max: last, value: position });
    scrubber.ariaValueText = `${clockText(position / tickRate)}, tick ${position}`;
    scrubber.style.setProperty("--played", `${MathUtils.inverseLerp(first, last, position)}`);
    setText(this.time, clockText(position / tickRate));
    setText(this.length, ` / ${clockText(last / tickRate)}`);
    setText(this.tick, `tick ${position}`);
    const isPaused = this.drag ? !this.drag.wasPlaying : this.isPaused;
    setIcon(this.play, isPaused ? "play" : "pause");
    for (const [value, choice] of this.speeds)
      choice.ariaPressed = `${Math.abs(value - speed) < 0.001}`;
    setText(this.problem, problem);

    const picked = this.host.picked.entity ?? following;
    const offer = picked === following ? undefined : this.nameOf(picked);
    const followed = offer === undefined ? this.nameOf(following) : undefined;
    setText(this.follow, offer === undefined ? "" : `Follow ${offer}`);
    setText(this.following, followed === undefined ? "" : `Following ${followed}`);
  }

  /** Absent unless it is a character in view. */
  private nameOf(entity: Entity): string | undefined {
    const { client } = this.host;
    const sample = entity === client.game?.room ? undefined : client.sample(entity);
    return sample && `${sample.kind} ${entity}`;
  }

  private toggle(): void {
    if (!this.isPaused) return this.commandQueue.push({ to: "pause" });
    if (this.position === this.replay.last) this.seek(this.replay.first);
    this.commandQueue.push({ to: "resume" });
  }

  private step(ticks: number): void {
    this.commandQueue.push({ to: "step", value: ticks });
  }

  private seek(tick: number): void {
    this.sought = { tick, shownUntil: performance.now() + settlingMilliseconds };
    this.commandQueue.push({ to: "seek", value: tick });
  }

  private grab(): void {
    if (this.drag) return;
    this.sought.tick = this.position;
    this.drag = { wasPlaying: !this.isPaused };
    if (this.drag.wasPlaying) this.commandQueue.push({ to: "pause" });
  }

  private release(): void {
    if (this.drag?.wasPlaying && this.position < this.replay.last)
      this.commandQueue.push({ to: "resume" });
    this.drag = undefined;
  }

  private press(event: KeyboardEvent): void {
    const { target, code, shiftKey, ctrlKey, altKey, metaKey, repeat } = event;
    const isOn = (users: string) => target instanceof Element && target.matches(users);
    if (ctrlKey || altKey || metaKey) return;
    if (code === "ArrowLeft" || code === "ArrowRight") {
      this.step((code === "ArrowLeft" ? -1 : 1) * (shiftKey ? this.tickRate : 1));
    } else if (code === "Space" && !isOn("button, summary, [type=checkbox]")) {
      if (!repeat) this.toggle();
    } else return;
    event.preventDefault();
  }
}
