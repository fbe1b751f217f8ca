// CodeMirror as a component. It is in a shadow root, since the page's CSP forbids <style> elements.
import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  type CompletionContext,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { type RefObject, useEffect, useLayoutEffect, useRef } from "react";
import { indentationOf } from "../yaml/lines";
import type { CodeProps, Mark } from "./code_field";
import { codeTheme } from "./code_theme";
import { externalChange, isExternal } from "./external_change";

const settings = new Compartment();

/** A line that wraps goes on a little to the right of its own indentation. */
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(
    Array.from({ length: doc.lines }, (_, index) => {
      const { from, text } = doc.line(index + 1);
      const style = `--hang: ${indentationOf(text) + 2}ch`;
      return Decoration.line({ attributes: { style } }).range(from);
    }),
  ),
);

/** Left to itself, Chromium gives text that replaces a selection a style, which the CSP refuses. */
const typingOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { state } = view;
    // The editor's selection may be a moment behind. Only Chromium's shadow roots have their own.
    const selection = (view.root as Partial<Document>).getSelection?.();
    const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
    if (inputType !== "insertText" || !data || !range || range.collapsed || state.readOnly)
      return false;
    const from = view.posAtDOM(range.startContainer, range.startOffset);
    const to = view.posAtDOM(range.endContainer, range.endOffset);
    const typed = {
      changes: { from, to, insert: data },
      selection: { anchor: from + state.toText(data).length },
    };
    const insert = () => state.update(typed, { userEvent: "input.type" });
    const handlers = state.facet(EditorView.inputHandler);
    if (!handlers.some((handle) => handle(view, from, to, data, insert))) view.dispatch(insert());
    return true;
  },
});

function editing(props: RefObject<CodeProps>): Extension {
  const submit = () => {
    props.current.onSubmit?.();
    return true;
  };
  const complete = ({ state, pos, explicit }: CompletionContext) => {
    const before = state.sliceDoc(0, pos);
    const { replaces = 0, options = [] } = props.current.complete?.(before) ?? {};
    const isInvited = explicit || replaces > 0 || before.endsWith("in(");
    return isInvited ? { from: pos - replaces, options } : null;
  };
  return [
    history(),
    typingOverSelection,
    closeBrackets(),
    autocompletion({ override: [complete], icons: false }),
    keymap.of([
      { key: "Mod-Enter", run: submit },
      { key: "Mod-s", run: submit },
      { key: "Enter", run: () => props.current.isOneLine === true && submit() },
      // Otherwise Tab moves the focus, as it does everywhere else.
      { key: "Tab", run: acceptCompletion },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      const isTyped = docChanged && !transactions.some(isExternal);
      if (isTyped) props.current.onChange?.(state.doc.toString());
    }),
  ];
}

/** The server gives where a problem starts. The word or the sign there is underlined. */
function diagnosticOf(text: string, { offset, severity, message }: Mark): Diagnostic {
  const from = Math.max(0, Math.min(offset, text.trimEnd().length - 1));
  const word = /^([\w.\P{ASCII}]+|.?)/u.exec(text.slice(from))?.[0] ?? "";
  return { from, to: from + word.length, severity, message };
}

export default function CodeView(props: CodeProps) {
  const { label, value, language, firstLine, hint = "", marks, cursor } = props;
  const isReadOnly = !props.onChange;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef(props);
  useLayoutEffect(() => void (latest.current = props));

  useLayoutEffect(() => {
    const element = host.current;
    if (!element) return;
    const root = element.shadowRoot ?? element.attachShadow({ mode: "open" });
    const extensions = [
      codeTheme,
      EditorView.lineWrapping,
      hangingIndent,
      editing(latest),
      settings.of([]),
    ];
    const made = new EditorView({ root, parent: root, doc: latest.current.value, extensions });
    // Outside the shadow root this does not look like a text field, so keys would be shortcuts.
    made.dom.addEventListener("keydown", (event) => event.stopPropagation());
    view.current = made;
    return () => made.destroy();
  }, []);

  useLayoutEffect(() => {
    const numbered = (first: number) => lineNumbers({ formatNumber: (n) => `${first + n - 1}` });
    const extensions = [
      language === "yaml" ? yaml() : [],
      firstLine === undefined ? [] : numbered(firstLine),
      placeholder(hint),
      EditorState.readOnly.of(isReadOnly),
      EditorView.contentAttributes.of({ "aria-label": label }),
    ];
    view.current?.dispatch({ effects: settings.reconfigure(extensions) });
  }, [label, language, firstLine, hint, isReadOnly]);

  useLayoutEffect(() => {
    const change = view.current && externalChange(view.current.state, value);
    if (change) view.current?.dispatch(change);
  }, [value]);

  useEffect(() => {
    if (!view.current || !marks) return;
    const { state } = view.current;
    const diagnostics = marks.map((mark) => diagnosticOf(state.doc.toString(), mark));
    view.current.dispatch(setDiagnostics(state, diagnostics));
  }, [marks]);

  useEffect(() => {
    if (!view.current || !cursor) return;
    const anchor = Math.min(cursor.offset, view.current.state.doc.length);
    const effects = EditorView.scrollIntoView(anchor, { yMargin: 80 });
    view.current.dispatch({ selection: { anchor }, effects });
    view.current.focus();
  }, [cursor]);

  return <div ref={host} className="editor-code" data-read-only={isReadOnly} />;
}
