// One open file: its text with its undo history, and how that stands to the file on disk. It lasts
// while the panel is closed. It never saves over a version that the user has not been shown.

import { isolateHistory } from "@codemirror/commands";
import { EditorState, type Text, Transaction, type TransactionSpec } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { createStore } from "zustand";
import { type Place, type Problem, problemsOf, project } from "../../api/index.js";
import { markSaved } from "./diagnostics.js";
import { keepDraftSoon } from "./drafts.js";
import { editing } from "./setup.js";
import { changeBetween, type Form, formOf, toDoc, toFile } from "./text.js";

const MISSING_FILE = "T0117";

export interface Standing {
  isUnsaved: boolean;
  /** What the disk has now, if that changed under unsaved text; no `text` if it was deleted. */
  rival?: { text?: string };
  /** What the last save said. */
  problems: readonly Problem[];
  form: Form;
}

export class Buffer {
  readonly standing;
  state: EditorState;
  /** Set while the panel shows it. */
  view?: EditorView;
  scroll?: ReturnType<EditorView["scrollSnapshot"]>;
  /** Where the cursor is to go once it is shown. */
  wanted?: Place;

  private baseDoc: Text;
  private isOnDisk = true;
  private queue: Promise<unknown> = Promise.resolve();

  /** `base` is the file that the text starts from. */
  constructor(
    readonly path: string,
    private base: string,
  ) {
    this.baseDoc = toDoc(base);
    this.state = EditorState.create({ doc: this.baseDoc, extensions: editing(path) });
    this.standing = createStore<Standing>(() => ({
      isUnsaved: false,
      problems: [],
      form: formOf(base),
    }));
  }

  dispatch(spec: TransactionSpec): void {
    this.apply([this.state.update(spec)]);
  }

  /** Every change goes through here, whether or not there is a view. */
  apply(transactions: readonly Transaction[]): void {
    this.state = transactions.at(-1)?.state ?? this.state;
    this.view?.update(transactions);
    if (transactions.some((it) => it.docChanged)) this.judge();
  }

  /** Replaces the text, as one step that undo takes back. */
  replace(file: string): void {
    const changes = changeBetween(this.state.doc, toDoc(file));
    this.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  /** Looks at the disk. It gives false if the file is gone and nothing of it is unsaved. */
  refresh(): Promise<boolean> {
    return this.inTurn(() => this.look());
  }

  /** Gives whether it wrote the file. It does not while there is a `rival`. */
  save(): Promise<boolean> {
    return this.inTurn(async () => {
      await this.look();
      const { isUnsaved, rival, form } = this.standing.getState();
      if (!isUnsaved || rival) return false;
      const content = toFile(this.state.doc, form);
      this.dispatch({ effects: markSaved.of(null) });
      try {
        const reply = await project.call("codegen_write_file", { path: this.path, content });
        this.rebase(content);
        this.standing.setState({ problems: reply.diagnostics ?? [] });
        return true;
      } catch (thrown) {
        this.standing.setState({ problems: problemsOf(thrown) });
        await this.look();
        throw thrown;
      }
    });
  }

  /** The next save then replaces the rival. */
  keepMine(): void {
    const { rival } = this.standing.getState();
    if (rival) this.rebase(rival.text);
  }

  takeRival(): void {
    const text = this.standing.getState().rival?.text;
    if (text === undefined) return;
    this.replace(text);
    this.dispatch({ effects: markSaved.of(null) });
    this.rebase(text);
  }

  private async look(): Promise<boolean> {
    const text = await readIfThere(this.path);
    const { isUnsaved } = this.standing.getState();
    if (text === (this.isOnDisk ? this.base : undefined)) {
      this.standing.setState({ rival: undefined });
    } else if (isUnsaved && (text === undefined || !toDoc(text).eq(this.state.doc))) {
      this.standing.setState({ rival: { text } });
    } else if (text === undefined) {
      return false;
    } else {
      const changes = changeBetween(this.state.doc, toDoc(text));
      const annotations = Transaction.addToHistory.of(false);
      this.baseDoc = toDoc(text);
      this.dispatch({ changes, effects: markSaved.of(null), annotations });
      this.rebase(text);
    }
    return true;
  }

  private rebase(file: string | undefined): void {
    this.isOnDisk = file !== undefined;
    this.base = file ?? this.base;
    this.baseDoc = toDoc(this.base);
    this.standing.setState({ rival: undefined, problems: [], form: formOf(this.base) });
    this.judge();
  }

  private judge(): void {
    const was = this.standing.getState();
    const isUnsaved = !this.isOnDisk || !this.state.doc.eq(this.baseDoc);
    if (isUnsaved !== was.isUnsaved) this.standing.setState({ isUnsaved });
    // A page that has typed nothing must not forget the draft of another.
    if (!isUnsaved && !was.isUnsaved) return;
    keepDraftSoon(this.path, () =>
      isUnsaved ? { base: this.base, text: this.state.doc.toString() } : undefined,
    );
  }

  /** A look that overtook a save would take the page's own change for someone else's. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }
}

export async function readIfThere(path: string): Promise<string | undefined> {
  try {
    return (await project.read(path)).text;
  } catch (thrown) {
    if (problemsOf(thrown)[0]?.code === MISSING_FILE) return undefined;
    throw thrown;
  }
}
