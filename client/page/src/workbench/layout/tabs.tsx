// A row of tabs, and the panel of the one that is open.
import { type KeyboardEvent, type ReactNode, useId, useState } from "react";

export interface Tab<Name> {
  readonly name: Name;
  readonly content: ReactNode;
  /** Shown beside the name, unless it is zero. */
  readonly count?: number;
  readonly tone?: "danger" | "warning";
  /** Once it has been opened, its content keeps its state while another tab is open. */
  readonly staysMounted?: boolean;
}

interface Props<Name> {
  readonly label: string;
  readonly tabs: readonly Tab<Name>[];
  readonly open: Name;
  readonly onOpen: (name: Name) => void;
}

export function Tabs<Name extends string>({ label, tabs, open, onOpen }: Props<Name>) {
  const id = useId();
  const [visited, setVisited] = useState([open]);
  if (!visited.includes(open)) setVisited([...visited, open]);
  const press = ({ key, currentTarget }: KeyboardEvent) => {
    const step = key === "ArrowLeft" ? -1 : key === "ArrowRight" ? 1 : 0;
    const index = tabs.findIndex(({ name }) => name === open);
    const next = (index + step + tabs.length) % tabs.length;
    const tab = tabs[next];
    if (step === 0 || !tab) return;
    onOpen(tab.name);
    (currentTarget.children[next] as HTMLElement).focus();
  };
  return (
    <>
      <div className="tab-list" role="tablist" aria-label={label} onKeyDown={press}>
        {tabs.map(({ name, count = 0, tone = "" }) => (
          <button
            key={name}
            id={`${id}${name}`}
            role="tab"
            aria-selected={name === open}
            tabIndex={name === open ? 0 : -1}
            onClick={() => onOpen(name)}
          >
            {name} {count > 0 && <span className={`count ${tone}`}>{count}</span>}
          </button>
        ))}
      </div>
      {tabs.map(({ name, content, staysMounted = false }) => (
        <div
          key={name}
          className="tab-panel"
          role="tabpanel"
          aria-labelledby={`${id}${name}`}
          hidden={name !== open}
        >
          {(name === open || (staysMounted && visited.includes(name))) && content}
        </div>
      ))}
    </>
  );
}
