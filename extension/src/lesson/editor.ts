/** A task's cell as a child sees it: no task line, big numbered lines, and the running one lit. */

import { EditorSelection, EditorState, Prec, StateEffect, StateField, type Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import type { CodeMirrorEditor } from "@jupyterlab/codemirror";

import type { Key } from "./plan";

const INDENT = "    ";

interface Look {
  /** Whether the first line is a task line, to be kept out of sight and reach. */
  guarded: boolean;
  /** These count from under the task line. 0 is none. */
  line: number;
  fault: number;
}

const change = StateEffect.define<Partial<Look>>();
const look = StateField.define<Look>({
  create: () => ({ guarded: false, line: 0, fault: 0 }),
  update: (old, { docChanged, effects }) =>
    effects.reduce<Look>(
      (now, effect) => (effect.is(change) ? { ...now, ...effect.value } : now),
      docChanged ? { ...old, line: 0, fault: 0 } : old,
    ),
});

function start(state: EditorState): number {
  return state.field(look).guarded && state.doc.lines > 1 ? state.doc.line(2).from : 0;
}

const decorations = EditorView.decorations.compute([look, "doc", "selection"], (state) => {
  const { line, fault } = state.field(look);
  const first = start(state);
  const lines = (css: string, number: number) =>
    number > 0 && number < state.doc.lines ? [Decoration.line({ class: css }).range(state.doc.line(number + 1).from)] : [];
  const cursor = state.doc.lineAt(state.selection.main.head).number - 1;
  return Decoration.set(
    [
      ...(first ? [Decoration.replace({ block: true }).range(0, first - 1), ...lines("kit-here", cursor)] : []),
      ...lines("kit-running", line),
      ...lines("kit-fault", fault),
    ],
    true,
  );
});

/** An edit that reaches into the task line is cut short at it, or dropped. */
function spareTaskLine(edit: Transaction) {
  const first = start(edit.startState);
  // What comes from the notebook's model is the record's doing, or an undo.
  const typed = ["input", "delete", "move"].some((kind) => edit.isUserEvent(kind));
  if (!first || (edit.docChanged && !typed)) return edit;
  if (edit.changes.touchesRange(0, first - 1)) {
    if (edit.isUserEvent("move") || edit.isUserEvent("input.copyline")) return [];
    const changes: { from: number; to: number; insert: string }[] = [];
    edit.changes.iterChanges((from, to, _from, _to, text) =>
      changes.push({ from: Math.max(from, first), to: Math.max(to, first), insert: text.toString() }),
    );
    return { changes, selection: { anchor: first + changes[0].insert.length } };
  }
  const { anchor, head, from } = edit.newSelection.main;
  if (from >= first) return edit;
  return [edit, { selection: EditorSelection.single(Math.max(anchor, first), Math.max(head, first)), sequential: true }];
}

export class Editor {
  private readonly view: EditorView;

  constructor(private readonly editor: CodeMirrorEditor) {
    this.view = editor.editor;
    const named = EditorView.contentAttributes.of({ "aria-label": "Python" });
    // The view keeps JupyterLab's shortcuts from its cells, and these are among them.
    const history = (key: string, act: () => void) => ({ key, run: () => (act(), true) });
    const undoing = keymap.of([
      history("Mod-z", () => editor.undo()),
      history("Mod-Shift-z", () => editor.redo()),
      history("Mod-y", () => editor.redo()),
    ]);
    editor.injectExtension([look, decorations, EditorState.transactionFilter.of(spareTaskLine), Prec.high(undoing), named]);
  }

  /** The code under the task line. */
  get code(): string {
    const { doc } = this.view.state;
    return doc.sliceString(doc.line(1).to + 1);
  }

  set code(code: string) {
    const { doc } = this.view.state;
    if (doc.lines === 1) this.edit(doc.length, doc.length, `\n${code}`);
    else this.edit(doc.line(2).from, doc.length, code);
  }

  /** Hide this task line, after putting it back if it was hurt in the full notebook. */
  guard(taskLine: string): void {
    const text = this.view.state.doc.toString();
    if (!text.startsWith(`${taskLine}\n`)) {
      const code = text.replace(/^[ \t]*%.*\n?/m, "");
      this.view.dispatch({ changes: { from: 0, to: text.length, insert: `${taskLine}\n${code}` } });
    }
    this.view.dispatch({ effects: change.of({ guarded: true }), selection: { anchor: this.view.state.doc.length } });
  }

  release(): void {
    this.view.dispatch({ effects: change.of({ guarded: false }) });
  }

  light(line: number, fault: number): void {
    const { doc } = this.view.state;
    const shown = Math.min((fault || line) + 1, doc.lines);
    const scroll = fault || line ? [EditorView.scrollIntoView(doc.line(shown).from)] : [];
    this.view.dispatch({ effects: [change.of({ line, fault }), ...scroll] });
  }

  type({ before, after, statement }: Key): void {
    const { from, to } = this.view.state.selection.main;
    const line = this.view.state.doc.lineAt(from);
    const lead = line.text.slice(0, from - line.from);
    if (!statement || from < to || !line.text.trim()) return this.edit(from, to, before, after);
    if (!lead.trim()) return this.edit(from, to, before, `${after}\n${lead}`);
    const indent = /^el(se|if)\b/.test(before) ? indentOf(line.text).slice(INDENT.length) : nextIndent(line.text);
    this.edit(line.to, line.to, `\n${indent}${before}`, after);
  }

  newLine(): void {
    const line = this.line();
    this.edit(line.to, line.to, `\n${nextIndent(line.text)}`);
  }

  indent(deeper: boolean): void {
    const { from, text } = this.line();
    const cut = deeper ? 0 : Math.min(INDENT.length, indentOf(text).length);
    const changes = this.view.state.changes({ from, to: from + cut, insert: deeper ? INDENT : "" });
    this.view.dispatch({ changes, selection: this.view.state.selection.map(changes, 1), userEvent: "input" });
  }

  erase(): void {
    const { from, to } = this.view.state.selection.main;
    const command = /\w+\(\)$|.$|$/su.exec(this.view.state.sliceDoc(start(this.view.state), from))?.[0] ?? "";
    this.edit(from < to ? from : from - command.length, to, "");
  }

  undo(): void {
    this.editor.undo();
  }

  focus(): void {
    this.view.focus();
  }

  private line() {
    return this.view.state.doc.lineAt(this.view.state.selection.main.head);
  }

  private edit(from: number, to: number, before: string, after = ""): void {
    const changes = { from, to, insert: before + after };
    this.view.dispatch({ changes, selection: { anchor: from + before.length }, scrollIntoView: true, userEvent: "input" });
  }
}

function indentOf(line: string): string {
  return line.slice(0, line.length - line.trimStart().length);
}

function nextIndent(line: string): string {
  return indentOf(line) + (line.trimEnd().endsWith(":") ? INDENT : "");
}
