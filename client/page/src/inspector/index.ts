// The inspector. The page loads it only when its URL's fragment has a token.
import type { InspectorHost } from "../inspector_host";
import { type AccountView, accountView } from "./account";
import { type Account, Admin, Refusal, Silence, type Status } from "./api";
import { html } from "./dom";
import "./inspector.css";
import { Overlays } from "./overlays";
import { Toolbar } from "./toolbar";

const refreshMilliseconds = 100;
const retryMilliseconds = 1000;
const complaintMilliseconds = 6000;

export function mountInspector(host: InspectorHost): void {
  void new Inspector(host).run();
}

function explain(error: unknown): string {
  if (error instanceof Refusal || error instanceof Silence) return error.message;
  console.error(error);
  return "The inspector has a bug. The browser's console has the details.";
}

class Inspector {
  private readonly admin: Admin;
  private readonly toolbar: Toolbar;
  private readonly overlays: Overlays;
  private readonly body = html("div");
  private view: AccountView | undefined;
  /** A refused order's message stays up until then. */
  private complainingUntil = 0;

  constructor(private readonly host: InspectorHost) {
    this.admin = new Admin(host.token);
    this.overlays = new Overlays(host);
    this.toolbar = new Toolbar(host, (how) => void this.attempt(() => this.admin.pace(how)));
    const { navmesh, paths, cones } = this.overlays;
    this.toolbar.addSwitch("Navmesh", false, (on) => {
      navmesh.visible = on;
      if (!on || navmesh.children.length > 0) return;
      void this.attempt(async () => {
        const triangles = await this.admin.navmesh();
        if (triangles.length > 0) this.overlays.setNavmesh(triangles);
        else this.complain("This game has flat ground, and so no navmesh.");
      });
    });
    this.toolbar.addSwitch("Paths", true, (on) => (paths.visible = on));
    this.toolbar.addSwitch("View cones", true, (on) => (cones.visible = on));
    this.toolbar.addSwitch("Wide", false, (on) => host.panel.classList.toggle("wide", on));
    host.panel.append(this.toolbar.element, this.body);
  }

  /** Asks again and again, until the server refuses the token. */
  async run(): Promise<void> {
    for (;;) {
      let wait = refreshMilliseconds;
      try {
        await this.refresh();
        if (performance.now() > this.complainingUntil) this.toolbar.complain("");
      } catch (error) {
        this.toolbar.complain(explain(error));
        if (error instanceof Refusal && [401, 403].includes(error.status)) return;
        wait = retryMilliseconds;
      }
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }

  private async refresh(): Promise<void> {
    const { client, picked } = this.host;
    const { player, room } = client.game ?? {};
    const inView = client.entities.filter((id) => id !== room);
    const near = inView.find((id) => id === player);
    const [status, entities] = await Promise.all([this.admin.status(), this.admin.entities(near)]);
    const names = new Set(entities.map(({ kind }) => kind));
    this.overlays.setEntities(
      entities,
      await Promise.all([...names].map((name) => this.admin.kind(name))),
    );

    const entity = picked.get() ?? player;
    this.toolbar.update(status, entities, entity);
    const isNear =
      entity !== undefined && (entities.some(({ id }) => id === entity) || inView.includes(entity));
    const account = isNear ? await this.admin.account(entity) : null;
    if (account) return this.show(account);
    this.view = undefined;
    const gone = picked.get() === undefined ? "" : "That entity has gone, or is out of view. ";
    this.body.replaceChildren(html("p", "empty", `${gone}Click a character, or pick one above.`));
  }

  private async show(account: Account): Promise<void> {
    const entity = account.id;
    if (this.view?.entity !== entity) {
      const kind = await this.admin.kind(account.kind);
      this.view = accountView(entity, kind, this.host.client.game?.tickRate ?? 1, {
        force: (path) => void this.order(() => this.admin.force(entity, path)),
        set: (variable, value) => this.order(() => this.admin.set(entity, variable, value)),
      });
      this.body.replaceChildren(this.view.element);
    }
    this.view.update(account);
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
