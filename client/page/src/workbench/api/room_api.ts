// The admin's routes for one room.
import type { Entity } from "@statecast/client";
import { type Admin, roomPath } from "./admin";
import type { EntityDetails, EntityList } from "./entities";
import type { History, Timeline } from "./history";
import type { Catalogue, Kind, Point } from "./kinds";
import type { BreakpointSpec, Invitation, Rewind, SavedScenario, Status, ViewCentre } from "./room";

const kindPath = (name: string) => `/kinds/${encodeURIComponent(name)}`;

export class RoomApi {
  constructor(
    private readonly admin: Admin,
    readonly name: string,
  ) {}

  status = () => this.get<Status>("");
  catalogue = () => this.get<Catalogue>("/kinds");
  kind = (name: string) => this.get<Kind>(kindPath(name));
  /** Three points to a triangle; none on flat ground. With no kind, it is the first kind's. */
  navmesh = (kind?: string) =>
    this.get<{ triangles: Point[] }>(`${kind === undefined ? "" : kindPath(kind)}/navmesh`);

  entities = (search: string, near: Point | undefined) =>
    this.get<EntityList>("/entities", { search: search || undefined, near: near?.join(",") });
  /** Null if it has gone. */
  details = (entity: Entity) =>
    this.get<EntityDetails | null>(`/entities/${entity}`, { if_present: 1 });
  history = (entity: Entity) => this.get<History>(`/entities/${entity}/history`);
  timeline = (entity: Entity | undefined) => this.get<Timeline>("/timeline", { entity });

  pause = () => this.post("/pause");
  resume = () => this.post("/resume");
  /** Only a replay can step back. */
  step = (ticks = 1) => this.post("/step", { ticks });
  seek = (tick: number) => this.post("/seek", { tick });
  speed = (speed: number) => this.post("/speed", { speed });
  follow = (entity: Entity) => this.post("/follow", { entity });
  rewind = (tick: number) => this.post<Rewind>("/rewind", { tick });
  saveScenario = (entity: Entity | undefined) => this.post<SavedScenario>("/scenario", { entity });

  force = (entity: Entity, state: string) => this.post(`/entities/${entity}/force`, { state });
  /** The value is JSON text, which keeps the order of a map's keys. */
  set = (entity: Entity, variable: string, json: string) =>
    this.post(
      `/entities/${entity}/set`,
      `{"variable":${JSON.stringify(variable)},"value":${json}}`,
    );
  send = (entity: Entity, event: string, values: object) =>
    this.post<unknown>("/send", { entity, event, values });

  addBreakpoint = (spec: BreakpointSpec) => this.post<unknown>("/breakpoints", spec);
  removeBreakpoint = (id: number) => this.post<unknown>(`/breakpoints/${id}/remove`);

  invite = () => this.post<Invitation>("/spectators");
  centreView = (spectator: number, centre: ViewCentre) =>
    this.post<unknown>(`/spectators/${spectator}/view`, centre);

  private get<Answer>(path: string, values: Record<string, string | number | undefined> = {}) {
    const query = Object.entries(values).flatMap(([name, value]) =>
      value === undefined ? [] : [`${name}=${encodeURIComponent(value)}`],
    );
    const search = query.length > 0 ? `?${query.join("&")}` : "";
    return this.admin.get<Answer>(roomPath(this.name) + path + search);
  }

  private post<Answer = Status>(path: string, body?: object | string) {
    return this.admin.post<Answer>(roomPath(this.name) + path, body);
  }
}
