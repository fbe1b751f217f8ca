// The inspector. The page loads it only when it has an admin's token.
import type { InspectorHost } from "../inspector_host";
import { type DetailsView, detailsView, type EntityCommands } from "./entity_details";
import { type EntityDetails, Admin, type Kind, ApiError, NetworkError, type Status } from "./api";
import { foldAlike, html } from "./dom";
import "./inspector.css";
import { Overlays } from "./overlays";
import { ReplayCommandQueue } from "./replay_commands";
import { Toolbar } from "./toolbar";
import { ReplayBar } from "./replay_bar";

const refreshMilliseconds = 100;
const retryMilliseconds = 1000;
const complaintMilliseconds = 6000;

export function mountInspector(host: InspectorHost): void {
  void new Inspector(host).run();
}

function explain(error: unknown): string {
  if (error instanceof ApiError || error instanceof NetworkError) return error.message;
  console.error(error);
  return "The inspector has a bug. The browser's console has the details.";
}

class Inspector {
  private readonly admin: Admin;
  private readonly toolbar: Toolbar;
  private readonly overlays: Overlays;
  private readonly body = html("div");
  private view: DetailsView | undefined;
  private replayBar: ReplayBar | undefined;
  private status: Status | undefined;
  /** The epoch, and the room, that the cached kinds and navmesh belong to. */
  private epoch: number | undefined;
  private room: string | undefined;
  /** Whose navmesh is drawn, if one has been fetched. */
  private navmeshOf: { kind: string | undefined } | undefined;
  /** A refused order's message stays up until then. */
  private complainingUntil = 0;

  constructor(private readonly host: InspectorHost) {
    this.admin = new Admin(host.token, host.room, (status) => this.showStatus(status));
    this.overlays = new Overlays(host);
    this.toolbar = new Toolbar(host, (how) => void this.attempt(() => this.admin.pace(how)));
    const { navmesh, paths, cones, bodies } = this.overlays;
    this.toolbar.addSwitch("Navmesh", false, (on) => (navmesh.visible = on));
    this.toolbar.addSwitch("Paths", true, (on) => (paths.visible = on));
    this.toolbar.addSwitch("View cones", true, (on) => (cones.visible = on));
    this.toolbar.addSwitch("Bodies", false, (on) => (bodies.visible = on));
    this.addOutlinesSwitch();
    this.toolbar.addSwitch("Wide", false, (on) => host.panel.classList.toggle("wide", on));
    host.panel.append(this.toolbar.element, this.body);
  }

  /** Polls the server until it refuses the token. */
  async run(): Promise<void> {
    for (;;) {
      let wait = refreshMilliseconds;
      try {
        if (!(await this.refresh())) wait = 0;
        if (performance.now() > this.complainingUntil) this.toolbar.complain("");
      } catch (error) {
        this.toolbar.complain(explain(error));
        if (error instanceof ApiError && [401, 403].includes(error.status)) return;
        wait = retryMilliseconds;
      }
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }

  /** The switch is there only while the level has outlines to show. */
  private addOutlinesSwitch(): void {
    let isOn = false;
    const toggle = this.toolbar.addSwitch("Solids", isOn, (on) => (isOn = on));
    this.host.onFrame(() => {
      const { outlines } = this.host.stage();
      toggle.hidden = !outlines;
      if (outlines) outlines.isShown = isOn;
    });
  }

  private showStatus(status: Status): void {
    this.status = status;
    this.toolbar.showStatus(status);
    const { replay, paused } = status;
    if (!replay) return;
    this.host.follow(replay.following);
    this.replayBar ??= new ReplayBar(
      this.host,
      new ReplayCommandQueue(this.admin, (act) => this.attempt(act)),
      replay,
    );
    this.replayBar.update(replay, paused);
  }

  /** Returns false, and shows nothing, if an epoch started meanwhile, as the answers may disagree. */
  private async refresh(): Promise<boolean> {
    const { client, picked } = this.host;
    const { player, room } = client.game ?? {};
    const { epoch, replay } = this.status ?? (await this.admin.status());
    if (epoch !== this.epoch || this.host.room() !== this.room) {
      this.room = this.host.room();
      this.epoch = epoch;
      this.admin.forgetKinds();
      this.navmeshOf = undefined;
    }
    const own = replay?.following ?? player;
    const inView = client.entities.filter((id) => id !== room);
    const entities = await this.admin.entities(inView.find((id) => id === own));
    const entity = picked.entity ?? own;
    const isNear =
      entity !== undefined && (entities.some(({ id }) => id === entity) || inView.includes(entity));
    const details = isNear ? await this.admin.details(entity) : null;
    const names = new Set([...entities, ...(details ? [details] : [])].map(({ kind }) => kind));
    const kinds = await Promise.all([...names].map((name) => this.admin.kind(name)));
    if ((await this.admin.status()).epoch !== epoch) return false;

    this.overlays.setEntities(entities, kinds);
    this.toolbar.showEntities(entities, entity);
    const kind = kinds.find(({ name }) => name === details?.kind);
    if (details && kind) this.show(details, kind);
    else this.showNobody();
    await this.refreshNavmesh(kind?.name);
    return true;
  }

  /** Each size of body has a navmesh of its own, so it shows that of the chosen entity. */
  private async refreshNavmesh(kind: string | undefined): Promise<void> {
    if (!this.overlays.navmesh.visible || (this.navmeshOf && this.navmeshOf.kind === kind)) return;
    const triangles = await this.admin.navmesh(kind);
    this.navmeshOf = { kind };
    this.overlays.setNavmesh(triangles);
    if (triangles.length === 0)
      this.complain("There is no navmesh: the ground is flat, or this kind finds no paths.");
  }

  private showNobody(): void {
    this.view = undefined;
    const wasPicked = this.host.picked.entity !== undefined;
    const gone = wasPicked ? "That entity has gone, or is out of view. " : "";
    this.body.replaceChildren(html("p", "empty", `${gone}Click a character, or pick one above.`));
  }

  /** Each epoch has its own `kind`, and so its own view. */
  private show(details: EntityDetails, kind: Kind): void {
    const entity = details.id;
    if (this.view?.entity === entity && this.view.kind === kind) return this.view.update(details);
    const { game } = this.host.client;
    const commands: EntityCommands = {
      force: (path) => void this.order(() => this.admin.force(entity, path)),
      set: (variable, value) => this.order(() => this.admin.set(entity, variable, value)),
    };
    this.view = detailsView(
      entity,
      kind,
      game?.tickRate ?? 1,
      game?.isReplay ? undefined : commands,
    );
    this.view.update(details);
    foldAlike(this.body, this.view.element);
    this.body.replaceChildren(this.view.element);
  }

  /** An order takes effect on the next tick, so a paused world is stepped to show it. */
  private order(give: () => Promise<Status>): Promise<boolean> {
    return this.attempt(async () => {
      if ((await give()).paused) await this.admin.pace("step");
    });
  }

  private async attempt(act: () => Promise<unknown>): Promise<boolean> {
    this.complainingUntil = 0;
    try {
      await act();
      return true;
    } catch (error) {
      this.complain(explain(error));
      return false;
    }
  }

  private complain(text: string): void {
    this.toolbar.complain(text);
    this.complainingUntil = performance.now() + complaintMilliseconds;
  }
}
