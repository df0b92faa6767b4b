// The code editor: CodeMirror, with a lit line and a message under the line that went wrong.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

class Message extends WidgetType {
  /** @param {string} text */
  constructor(text) {
    super();
    this.text = text;
  }

  toDOM() {
    return Object.assign(document.createElement("div"), { className: "line-error bad", textContent: this.text });
  }
}

/** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
const mark = StateEffect.define();
const marks = StateField.define({
  create: () => Decoration.none,
  update: (old, change) => change.effects.find((effect) => effect.is(mark))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  /**
   * @param {HTMLElement} parent
   * @param {(code: string) => void} onChange
   * @param {() => void} onRun
   */
  constructor(parent, onChange, onRun) {
    const run = { key: "Mod-Enter", run: () => (onRun(), true) };
    this.isBeingSet = false;
    this.view = new EditorView({
      parent,
      extensions: [
        keymap.of([run, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
        [python(), indentUnit.of("    "), indentOnInput(), closeBrackets(), bracketMatching(), syntaxHighlighting(classHighlighter)],
        [lineNumbers(), EditorView.lineWrapping, history(), marks],
        EditorView.contentAttributes.of({ "aria-label": "Your code", "aria-describedby": "editor-keys", tabindex: "0" }),
        EditorView.updateListener.of((update) => update.docChanged && !this.isBeingSet && onChange(update.state.doc.toString())),
      ],
    });
  }

  /**
   * The first code is no step for Undo. Any later one is, so that Undo brings back what it replaced.
   * @param {string} code
   * @param {boolean} isFirst
   */
  setCode(code, isFirst) {
    const { doc } = this.view.state;
    if (code === doc.toString()) return;
    this.isBeingSet = true;
    this.view.dispatch({ changes: { from: 0, to: doc.length, insert: code }, annotations: Transaction.addToHistory.of(!isFirst) });
    this.isBeingSet = false;
  }

  /**
   * @param {number} number The line to light, counted from 1, or 0 for none.
   * @param {string} [error]
   */
  light(number, error) {
    const { doc } = this.view.state;
    if (number < 1 || number > doc.lines) return this.view.dispatch({ effects: mark.of(Decoration.none) });
    const { from, to } = doc.line(number);
    const lit = Decoration.line({ class: error ? "lit bad" : "lit", attributes: { "aria-current": "step" } }).range(from);
    const message = error ? [Decoration.widget({ widget: new Message(error), block: true, side: 1 }).range(to)] : [];
    this.view.dispatch({ effects: [mark.of(Decoration.set([lit, ...message])), EditorView.scrollIntoView(from, { yMargin: 60 })] });
  }

  destroy() {
    this.view.destroy();
  }
}
