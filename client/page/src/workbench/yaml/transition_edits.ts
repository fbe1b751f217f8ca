// Adds, reconnects, reorders and deletes transitions.
import { addressOf, bodyIn, type Change } from "./change";
import { pruneEntry, removeEntry, swapEntry } from "./collections";
import { EditError } from "./edit_error";
import { addUnder, keyOrder, setKeys, type Values, yamlOf } from "./keys";
import { columnOf } from "./lines";
import { type Outline, type Source, splitTransitionId } from "./outline";
import type { SourceFile } from "./source_file";
import { copyValue } from "./spans";
import { hasComment, indentationFor, lineWidth, toFlow, writeScalar } from "./style";
import { type Address, descendants, itemsOf, pairOf, parseTree } from "./syntax_tree";
import { pairText } from "./values";

/** A new transition is on one line if it fits there, unless the transitions near it never are. */
function transitionText({ file, entry }: Source, values: Values): string {
  const block = Object.entries(values)
    .filter(([, typed]) => typed.trim() !== "")
    .sort(([one], [two]) => keyOrder.indexOf(one) - keyOrder.indexOf(two))
    .map(([key, typed]) => pairText(file, key, yamlOf(file, key, typed)))
    .join("\n");
  const siblings = itemsOf(pairOf(entry, "transitions"));
  const all = descendants(file.root).filter(({ key }) => key?.text === "transitions");
  const models = siblings.length > 0 ? siblings : all.flatMap(itemsOf);
  const isTyped = Object.values(values).some((typed) => typed.trim().includes("\n"));
  const prefersBlock = models.length > 0 && !models.some(({ isFlow }) => isFlow);
  if (isTyped || prefersBlock || hasComment(block, parseTree(block))) return block;
  const flow = toFlow(file, block);
  const depth = indentationFor(file, "map") + indentationFor(file, "list");
  return columnOf(file.text, entry.start) + depth + `- ${flow}`.length > lineWidth ? block : flow;
}

export function addTransition(outline: Outline, source: string, values: Values): Change {
  const state = outline.state(source);
  const address = addressOf(state);
  const yaml = transitionText(state, values);
  return {
    file: state.file,
    apply: (file) => addUnder(file, address, "transitions", "list", yaml),
  };
}

/** Removes an item of a list, or the pair whose single item stands in for a list. */
export function removeItem(file: SourceFile, address: Address): SourceFile {
  return (typeof address.at(-1) === "number" ? pruneEntry : removeEntry)(file, address);
}

export function deleteTransition(outline: Outline, id: string): Change {
  const transition = outline.transition(id);
  const address = addressOf(transition);
  const apply = (file: SourceFile) => removeItem(file, address);
  return { file: transition.file, apply, drops: [transition.entry] };
}

export function reorderTransition(outline: Outline, id: string, step: -1 | 1): Change {
  const transition = outline.transition(id);
  if (transition.entry.key) throw new EditError("It is the only one in its list.");
  const address = addressOf(transition);
  return { file: transition.file, apply: (file) => swapEntry(file, address, step) };
}

export interface Ends {
  readonly source?: string;
  readonly target?: string;
}

export function reconnectTransition(outline: Outline, id: string, ends: Ends): Change {
  const transition = outline.transition(id);
  const { file, entry } = transition;
  const address = addressOf(transition);
  const oldSource = splitTransitionId(id).path;
  const { source = oldSource, target } = ends;
  const to = pairOf(entry, "to");
  if (target !== undefined && (itemsOf(to).length > 1 || pairOf(entry, "choose"))) {
    throw new EditError("It has several targets, so change them in its fields.");
  }
  const name = target === undefined ? undefined : outline.nameOf(target, source);
  const into = source === oldSource ? undefined : addressOf(bodyIn(outline.state(source), file));

  const apply = (edited: SourceFile) => {
    if (name !== undefined) {
      const quote = itemsOf(to)[0]?.scalar?.quote;
      edited = setKeys(edited, address, { to: writeScalar(name, false, quote) });
    }
    if (!into) return edited;
    const yaml = copyValue(edited, edited.get(address));
    return removeItem(addUnder(edited, into, "transitions", "list", yaml), address);
  };
  const drops = name !== undefined && to ? [to] : [];
  return { file, apply, drops, ...(into && { carries: { range: entry, to: into } }) };
}
