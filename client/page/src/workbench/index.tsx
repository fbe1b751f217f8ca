// Mounts the workbench. The page loads it only when it has an admin's token.
import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import type { InspectorHost } from "../inspector_host";
import { Admin, explain, roomPath } from "./api/admin";
import type { EntityDetails } from "./api/entities";
import type { Kind } from "./api/kinds";
import type { Status } from "./api/room";
import "./theme.css";

interface View {
  readonly status: Status;
  readonly details: EntityDetails;
  readonly kind: Kind;
}

function Workbench({ host, admin }: { host: InspectorHost; admin: Admin }) {
  const [view, setView] = useState<View>();
  useEffect(() => {
    let last: View | undefined;
    const refresh = async () => {
      const room = roomPath(host.room());
      const entity = host.picked.entity ?? host.client.game?.player ?? 0;
      const status = await admin.get<Status>(room);
      const details = await admin.get<EntityDetails>(`${room}/entities/${entity}`);
      const kind =
        last?.status.epoch === status.epoch && last.kind.name === details.kind
          ? last.kind
          : await admin.get<Kind>(`${room}/kinds/${details.kind}`);
      setView((last = { status, details, kind }));
    };
    const timer = setInterval(() => void refresh().catch(explain), 100);
    return () => clearInterval(timer);
  }, [host, admin]);
  return view && <h1>{view.kind.name}</h1>;
}

export function mountWorkbench(host: InspectorHost): void {
  host.panel.id = "workbench";
  host.panel.style.width = "70vw";
  createRoot(host.panel).render(<Workbench host={host} admin={new Admin(host.token)} />);
}
