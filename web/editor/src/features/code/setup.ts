// CodeMirror's parts. Its colours are in text.css.

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, redo } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { json } from "@codemirror/lang-json";
import {
  bracketMatching,
  foldGutter,
  foldKeymap,
  indentOnInput,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter, nextDiagnostic } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";
import { runCommand } from "../../api/index.js";
import { documentCompletion, scriptCompletion } from "./completion.js";
import { conflictButtons } from "./conflicts.js";
import { sinceSaved } from "./diagnostics.js";

const COLOURS = tagHighlighter([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: [tags.string, tags.regexp], class: "code-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "code-literal" },
  { tag: tags.comment, class: "code-comment" },
  { tag: [tags.typeName, tags.className], class: "code-type" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "code-call" },
  { tag: tags.propertyName, class: "code-property" },
  { tag: [tags.punctuation, tags.operator], class: "code-sign" },
]);

export function languageOf(path: string): "TypeScript" | "JSON" | "Text" {
  return /\.[cm]?[jt]s$/i.test(path) ? "TypeScript" : /\.jsonc?$/i.test(path) ? "JSON" : "Text";
}

/** What any text is shown with. */
export function showing(path: string, label: string): Extension {
  const language = languageOf(path);
  return [
    lineNumbers(),
    highlightSpecialChars(),
    drawSelection({ cursorBlinkRate: 1200 }),
    syntaxHighlighting(COLOURS),
    language === "TypeScript" ? javascript({ typescript: true }) : [],
    language === "JSON" ? json() : [],
    language === "Text" ? EditorView.lineWrapping : [],
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
}

export function editing(path: string): Extension {
  const language = languageOf(path);
  const source = language === "JSON" ? documentCompletion : scriptCompletion(path);
  const command = (key: string, id: string) => ({
    key,
    run: () => {
      void runCommand(id);
      return true;
    },
  });
  return [
    lintGutter(),
    showing(path, path),
    EditorView.contentAttributes.of({ "data-main": "" }),
    EditorState.allowMultipleSelections.of(true),
    foldGutter({ openText: "⌄", closedText: "›" }),
    history(),
    indentOnInput(),
    bracketMatching(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSelectionMatches(),
    search({ top: true }),
    sinceSaved,
    conflictButtons,
    language === "Text"
      ? []
      : [
          closeBrackets(),
          autocompletion({ icons: false }),
          EditorState.languageData.of(() => [{ autocomplete: source }]),
        ],
    keymap.of([
      command("Mod-g", "code.goToLine"),
      { key: "Tab", run: acceptCompletion },
      { key: "Mod-Shift-z", run: redo, preventDefault: true },
      { key: "F2", run: nextDiagnostic },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...searchKeymap,
      ...historyKeymap,
      ...foldKeymap,
      indentWithTab,
    ]),
  ];
}
