// The version that someone else has saved under unsaved text, and the choice between the two.

import { EditorState } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Banner, Button, Spacer } from "../../ui/index.js";
import type { Buffer } from "./buffer.js";
import { closeText } from "./files.js";
import { showing } from "./setup.js";
import { toDoc } from "./text.js";

export function RivalBanner({
  buffer,
  isDeleted,
}: {
  buffer: Buffer;
  isDeleted: boolean;
}): ReactNode {
  const then = (choose: () => void) => () => {
    choose();
    buffer.view?.focus();
  };
  return (
    <Banner tone="warning" icon={TriangleAlert}>
      <span>
        This file was {isDeleted ? "deleted" : "changed"} on disk while you had unsaved edits.
      </span>
      <Spacer />
      <Button data-tip="Your next save writes your text." onClick={then(() => buffer.keepMine())}>
        Keep mine
      </Button>
      {isDeleted ? (
        <Button onClick={() => closeText(buffer)}>Discard mine</Button>
      ) : (
        <Button data-tip="Undo brings your text back." onClick={then(() => buffer.takeRival())}>
          Take theirs
        </Button>
      )}
    </Banner>
  );
}

/** It can be copied from. The lines that the user's text lacks are marked. */
export function RivalText({ buffer, text }: { buffer: Buffer; text: string }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const [doc, mine] = [toDoc(text), new Set(buffer.state.doc.iterLines())];
    const mark = Decoration.line({ class: "code-theirs" });
    const lines = Array.from({ length: doc.lines }, (_, at) => doc.line(at + 1));
    const marks = lines.filter((it) => !mine.has(it.text)).map((it) => mark.range(it.from));
    const view = new EditorView({
      doc,
      parent: host.current ?? undefined,
      scrollTo: EditorView.scrollIntoView(marks[0]?.from ?? 0, { y: "center" }),
      extensions: [
        showing(buffer.path, "The version on disk"),
        EditorState.readOnly.of(true),
        EditorView.decorations.of(Decoration.set(marks)),
      ],
    });
    return () => view.destroy();
  }, [buffer, text]);
  return (
    <div className="code-side">
      <small>Theirs, as it is on disk</small>
      <div className="code-text" ref={host} />
    </div>
  );
}
