// How code looks, in the workbench's colours. CSS variables reach into a shadow root.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const tinted = (colour: string, percent: number) =>
  `color-mix(in srgb, var(${colour}) ${percent}%, transparent)`;

const underline = (colour: string) => ({
  backgroundImage: "none",
  textDecoration: `underline wavy var(${colour})`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

const layout = EditorView.theme(
  {
    "&": { maxHeight: "var(--code-height)", fontSize: "12px" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "18px" },
    ".cm-content": { minWidth: "0", padding: "3px 0", caretColor: "var(--text)" },
    ".cm-line": {
      padding: "0 7px 0 calc(7px + var(--hang))",
      textIndent: "calc(-1 * var(--hang))",
    },
    ".cm-placeholder": {
      maxWidth: "calc(100% + var(--hang))",
      overflow: "hidden",
      color: tinted("--muted", 70),
      textIndent: "0",
      textOverflow: "ellipsis",
      whiteSpace: "nowrap",
    },
    ".cm-gutters": { border: "none", backgroundColor: "transparent", color: tinted("--muted", 80) },
    ".cm-lintRange-error": underline("--danger"),
    ".cm-lintRange-warning": underline("--recent"),
    ".cm-tooltip": {
      border: "1px solid var(--line)",
      borderRadius: "5px",
      backgroundColor: "var(--raised)",
      color: "var(--text)",
    },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)", maxWidth: "340px" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "2px 8px", lineHeight: "18px" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
      backgroundColor: tinted("--accent", 30),
    },
    ".cm-completionMatchedText": { color: "var(--accent)", textDecoration: "none" },
    ".cm-completionDetail": { marginLeft: "1.5em", color: "var(--muted)", fontStyle: "normal" },
    ".cm-tooltip.cm-completionInfo": { maxWidth: "260px", padding: "5px 8px" },
    ".cm-diagnostic": { maxWidth: "340px" },
  },
  { dark: true },
);

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--accent)" },
  { tag: tags.string, color: "var(--active)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: [tags.punctuation, tags.separator, tags.bracket], color: "var(--muted)" },
  { tag: tags.labelName, color: "var(--recent)" },
]);

export const codeTheme = [layout, syntaxHighlighting(colours)];
