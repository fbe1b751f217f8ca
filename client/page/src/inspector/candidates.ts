// Transitions that a machine could take, each with its verdict and its condition's values.
import type { Candidate, Reading } from "./api";
import { html, type Row, Rows, setText } from "./dom";
import type { Machine } from "./machine";

export function candidateRows(machine: Machine): Rows<Candidate> {
  return new Rows(
    html("ul", "candidate-list"),
    ({ transition }) => transition,
    (candidate) => candidateRow(machine, candidate),
  );
}

function candidateRow(machine: Machine, first: Candidate): Row<Candidate> {
  const transition = machine.transition(first.transition);
  const verdict = html("span", "verdict");
  const readings = readingRows();
  const element = html(
    "li",
    "",
    html("div", "line", html("b", "", machine.describe(transition)), verdict),
    html("div", "terms", html("code", "", transition.label), readings.element),
  );
  element.title = transition.place;
  return {
    element,
    update(candidate) {
      setText(verdict, candidate.verdict);
      element.classList.toggle("taken", candidate.taken);
      readings.update(candidate.readings);
    },
  };
}

export function readingRows(): Rows<Reading> {
  return new Rows(html("span", "readings"), ({ name }) => name, readingRow);
}

function readingRow({ name, value }: Reading): Row<Reading> {
  const shown = html("b", "", value);
  return {
    element: html("span", "reading", `${name} = `, shown),
    update: (reading) => setText(shown, reading.value),
  };
}
