// The active file: its text, its problems and its line of facts.

import { EditorView } from "@codemirror/view";
import { Check } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { useStore } from "zustand";
import { type Problem, project, runCommand, stage } from "../../api/index.js";
import { Button, ProblemList, Spacer, Spinner } from "../../ui/index.js";
import type { Buffer } from "./buffer.js";
import { marking } from "./diagnostics.js";
import { files, refresh } from "./files.js";
import { RivalBanner, RivalText } from "./rival.js";
import { languageOf } from "./setup.js";
import { offsetOf } from "./text.js";
import { checkTypes, typeCheck } from "./types.js";

/** The last of `files.summons` that was obeyed. */
let obeyed = 0;

export function Sheet({ buffer }: { buffer: Buffer }): ReactNode {
  const { rival, form } = useStore(buffer.standing);
  const summons = useStore(files, (state) => state.summons);
  const [cursor, setCursor] = useState(() => cursorOf(buffer));
  const problems = useProblems(buffer);
  const host = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const view = new EditorView({
      state: buffer.state,
      parent: host.current ?? undefined,
      scrollTo: buffer.scroll,
      dispatchTransactions(transactions) {
        buffer.apply(transactions);
        setCursor(cursorOf(buffer));
      },
    });
    buffer.view = view;
    // Once the panel is hidden there is no scroll left to ask for.
    view.scrollDOM.addEventListener("scroll", () => {
      if (view.scrollDOM.clientHeight > 0) buffer.scroll = view.scrollSnapshot();
    });
    void refresh(buffer);
    return () => {
      buffer.view = undefined;
      view.destroy();
    };
  }, [buffer]);

  useEffect(() => {
    if (summons === obeyed) return;
    obeyed = summons;
    const { view, wanted } = buffer;
    buffer.wanted = undefined;
    if (wanted?.line) {
      const anchor = offsetOf(buffer.state.doc, wanted.line, wanted.column ?? 1);
      const effects = EditorView.scrollIntoView(anchor, { y: "center" });
      view?.dispatch({ selection: { anchor }, effects });
    }
    view?.focus();
  }, [buffer, summons]);

  useEffect(() => {
    const own = problems.filter((problem) => problem.file === buffer.path);
    buffer.dispatch(marking(buffer.state, own));
  }, [buffer, problems]);

  return (
    <>
      {rival && <RivalBanner buffer={buffer} isDeleted={rival.text === undefined} />}
      <div className="code-texts">
        <div className="code-side">
          {rival?.text !== undefined && <small>Mine, not saved</small>}
          <div className="code-text" ref={host} />
        </div>
        {rival?.text !== undefined && <RivalText buffer={buffer} text={rival.text} />}
      </div>
      {problems.length > 0 && (
        <section className="code-problems" aria-label="Problems">
          <ProblemList problems={problems} />
        </section>
      )}
      <footer className="code-facts">
        <span className="ui-ellipsis">{buffer.path}</span>
        <Spacer />
        {buffer.path.endsWith(".ts") && <Types />}
        <Button
          look="quiet"
          data-tip="Go to a line"
          data-keys="Mod+G"
          onClick={() => runCommand("code.goToLine")}
        >
          {cursor}
        </Button>
        {form.hasBom && <span>BOM</span>}
        {form.isCrlf && <span>CRLF</span>}
        <span>{languageOf(buffer.path)}</span>
      </footer>
    </>
  );
}

function cursorOf({ state }: Buffer): string {
  const { head } = state.selection.main;
  const line = state.doc.lineAt(head);
  return `Line ${line.number}, column ${head - line.from + 1}`;
}

/** The file's own first. A script also gets those of other scripts, which its change may have caused. */
function useProblems({ path, standing }: Buffer): Problem[] {
  const saved = useStore(standing, (state) => state.problems);
  const compiled = useStore(project.state, (state) => state.problems);
  const staged = useStore(stage.state, (state) => state.problems);
  const typed = useStore(typeCheck, (state) => state.problems);
  return useMemo(() => {
    const isScript = path.endsWith(".ts");
    // A save's word on other files goes out of date, and the project's does not.
    const own = saved.filter(({ file }) => !file || file === path);
    const said = [...own, ...compiled, ...staged];
    const place = (it: Problem) => `${it.file}:${it.line}`;
    // The two compilers have their own words for one syntax error.
    const all = [
      ...said,
      ...typed.filter((it) => !said.some((other) => place(other) === place(it))),
    ];
    const unique = [...new Map(all.map((it) => [`${place(it)} ${it.cause}`, it])).values()];
    return [
      ...unique.filter((it) => it.file === path || (!it.file && own.includes(it))),
      ...unique.filter(({ file }) => isScript && file !== path && file?.endsWith(".ts")),
    ];
  }, [path, saved, compiled, staged, typed]);
}

function Types(): ReactNode {
  const { status, problems, reason } = useStore(typeCheck);
  if (status === "running") {
    return (
      <span>
        <Spinner label="Checking types" /> Checking types
      </span>
    );
  }
  const isFine = status === "done" && problems.length === 0;
  const found = `${problems.length} type ${problems.length === 1 ? "problem" : "problems"}`;
  const labels = { none: "Check types", skipped: "Types not checked", done: found };
  const tip = reason ? `${reason.cause} ${reason.remedy}` : "Checks the files as they are saved.";
  return (
    <Button look="quiet" icon={isFine ? Check : undefined} data-tip={tip} onClick={checkTypes}>
      {isFine ? "No type errors" : labels[status]}
    </Button>
  );
}
