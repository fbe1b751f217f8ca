// The room's entities, with a search of the whole room. Kinds that have no entity come last.
import type { Entity } from "@statecast/client";
import { type KeyboardEvent, memo, useEffect, useRef } from "react";
import { dropFocusAfterClick } from "../keys";
import type { Session } from "../session/session";
import type { Choice, Snapshot } from "../session/snapshot";
import { useStore } from "../session/store";
import { entityText, lastName } from "../words";

interface RowProps {
  readonly entity?: Entity;
  readonly kind: string;
  readonly remark: string;
  readonly leaves?: string;
  readonly isChosen: boolean;
  readonly onChoose: (choice: Choice) => void;
}

const Row = memo(function Row({ entity, kind, remark, leaves, isChosen, onChoose }: RowProps) {
  const row = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isChosen) row.current?.scrollIntoView({ block: "nearest" });
  }, [isChosen]);
  return (
    <button
      ref={row}
      aria-pressed={isChosen}
      tabIndex={isChosen ? 0 : -1}
      onClick={() => onChoose({ entity, kind })}
    >
      <b>{entity === undefined ? kind : entityText(kind, entity)}</b>{" "}
      <span className="hint">{remark}</span> <span className="leaves">{leaves}</span>
    </button>
  );
});

/** The arrow keys move from the search box down the rows. Enter in the box takes the first. */
function press(event: KeyboardEvent<HTMLElement>): void {
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input, button")];
  const index = stops.indexOf(event.target as HTMLElement);
  if (event.key === "Enter" && index === 0) stops[1]?.click();
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  event.preventDefault();
  stops[index + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
}

export function EntityList({ session, snapshot }: { session: Session; snapshot: Snapshot }) {
  const { search, choice } = useStore(session);
  const { player, room } = session.presence.client?.game ?? {};
  const { entities, total } = snapshot.found;
  const unused = snapshot.catalogue.kinds.filter(
    ({ name, entities }) => entities === 0 && name.toLowerCase().includes(search.toLowerCase()),
  );
  return (
    <div className="entities" onKeyDown={press}>
      <input
        type="search"
        aria-label="Find an entity"
        placeholder="Find by id, kind, name or state"
        spellCheck={false}
        value={search}
        onChange={({ target }) => session.search(target.value)}
      />
      <nav aria-label="Entities" onClick={dropFocusAfterClick}>
        {[...entities]
          .sort((a, b) => a.id - b.id)
          .map(({ id, kind, name, leaves }) => (
            <Row
              key={id}
              entity={id}
              kind={kind}
              remark={id === player ? "you" : id === room ? "the room" : name === kind ? "" : name}
              leaves={leaves.map(lastName).join(", ")}
              isChosen={id === choice.entity}
              onChoose={session.choose}
            />
          ))}
        {total > entities.length && (
          <p className="hint remark">
            {total - entities.length} more are further away. Search to find them.
          </p>
        )}
        {unused.map(({ name }) => (
          <Row
            key={name}
            kind={name}
            remark="none in the room"
            isChosen={choice.entity === undefined && name === choice.kind}
            onChoose={session.choose}
          />
        ))}
        {entities.length + unused.length === 0 && <p className="hint remark">Nothing matches.</p>}
      </nav>
    </div>
  );
}
