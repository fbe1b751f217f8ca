// The errors and warnings in the game's files, errors first.
import { memo } from "react";
import { errorsIn } from "./disk";
import { PlaceLink } from "./place_link";
import type { Editor } from "./use_editor";

export const ProblemList = memo(function ProblemList({ editor }: { editor: Editor }) {
  const errors = errorsIn(editor.problems);
  const problems = [...errors, ...editor.problems.filter((each) => !errors.includes(each))];
  if (problems.length === 0) return <p className="editor-muted">No errors or warnings.</p>;
  return (
    <ul className="editor-problems" aria-label="Errors and warnings">
      {problems.map((problem, index) => (
        <li key={index}>
          <b className={`editor-${problem.severity}`}>{problem.severity}</b>
          <PlaceLink editor={editor} place={problem} />
          <span>{problem.message}</span>
        </li>
      ))}
    </ul>
  );
});
