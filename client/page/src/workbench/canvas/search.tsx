// The field that finds a state or a transition, and its list of matches.
import { type KeyboardEvent, type Ref, useId, useMemo, useState } from "react";
import { describe, type Graph, isState, keyOf, type Part } from "./model/graph";
import { matchesOf } from "./model/matches";

const mostMatches = 10;

interface Props {
  readonly ref: Ref<HTMLInputElement>;
  readonly graph: Graph;
  /** With no part if the search is given up. */
  readonly onDone: (part?: Part) => void;
}

export function Search({ ref, graph, onDone }: Props) {
  const id = useId();
  const [query, setQuery] = useState("");
  const [index, setIndex] = useState(0);
  const matches = useMemo(() => matchesOf(graph, query), [graph, query]);
  const listed = matches.slice(0, mostMatches);
  const isOpen = query.trim() !== "";

  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: listed.length - 1 }[event.key];
    if (step !== undefined) setIndex((index + step) % listed.length || 0);
    else if (event.key === "Enter" && listed[index]) onDone(listed[index]);
    else if (event.key === "Escape") onDone();
    else return;
    event.preventDefault();
  };
  return (
    <div className="canvas-search">
      <input
        ref={ref}
        role="combobox"
        aria-label="Find a state"
        aria-expanded={isOpen}
        aria-controls={id}
        aria-activedescendant={listed[index] && `${id}-${index}`}
        placeholder="Find a state"
        spellCheck={false}
        value={query}
        onChange={({ target }) => {
          setQuery(target.value);
          setIndex(0);
        }}
        onBlur={() => setQuery("")}
        onKeyDown={onKeyDown}
      />
      {isOpen && (
        <ul id={id} className="canvas-card" role="listbox" onMouseDown={(e) => e.preventDefault()}>
          {listed.map((part, i) => (
            <li
              key={keyOf(part)}
              id={`${id}-${i}`}
              role="option"
              aria-selected={i === index}
              onClick={() => onDone(part)}
            >
              {isState(part) && part.parent ? part.name : describe(part)}{" "}
              <small>{isState(part) ? part.parent?.path : part.label}</small>
            </li>
          ))}
          {listed.length === 0 && <li role="none">Nothing matches</li>}
          {matches.length > listed.length && (
            <li role="none">and {matches.length - listed.length} more</li>
          )}
        </ul>
      )}
    </div>
  );
}
