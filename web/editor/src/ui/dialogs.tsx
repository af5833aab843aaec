// Questions that must be answered before anything else.

import * as Modal from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import { Fragment, type ReactNode, useRef, useState } from "react";
import { createStore, useStore } from "zustand";
import { Button, IconButton } from "./buttons.js";
import { yieldEscape } from "./keys.js";

export interface DialogProps {
  title: string;
  /** In pixels. It is never wider than the window. */
  width?: number;
  /** Called for Escape and the close button. */
  onClose(): void;
  /** Called for Enter in a field, and for a button whose `type` is "submit". */
  onSubmit?(): void;
  /** The buttons, with the main one last. */
  footer?: ReactNode;
  children?: ReactNode;
}

/** It is open for as long as it is mounted. The first field has the focus, or else the last button. */
export function Dialog(props: DialogProps): ReactNode {
  const { title, width = 420, onClose, onSubmit, footer, children } = props;
  const form = useRef<HTMLFormElement>(null);
  const [opener] = useState(document.activeElement);
  const focusFirst = (event: Event) => {
    const find = (selector: string) => form.current?.querySelector<HTMLElement>(selector);
    const first =
      find("input:not([type=checkbox]), textarea") ?? find("footer > :last-child:enabled");
    if (first) event.preventDefault();
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
  };
  const focusOpener = (event: Event) => {
    event.preventDefault();
    if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
  };
  return (
    <Modal.Root open onOpenChange={onClose}>
      <Modal.Portal>
        {/* A click beside the dialog leaves the focus in it. */}
        <Modal.Overlay className="ui-scrim" onMouseDown={(event) => event.preventDefault()} />
        <Modal.Content
          asChild
          aria-describedby={undefined}
          onOpenAutoFocus={focusFirst}
          onCloseAutoFocus={focusOpener}
          onEscapeKeyDown={yieldEscape}
          onInteractOutside={(event) => event.preventDefault()}
        >
          <form
            ref={form}
            className="ui-floating ui-dialog"
            style={{ width }}
            onSubmit={(event) => {
              event.preventDefault();
              onSubmit?.();
            }}
          >
            <header>
              <Modal.Title>{title}</Modal.Title>
              <IconButton icon={X} label="Close" data-tip={undefined} onClick={onClose} />
            </header>
            <div>{children}</div>
            {footer && <footer>{footer}</footer>}
          </form>
        </Modal.Content>
      </Modal.Portal>
    </Modal.Root>
  );
}

/** While one is open, no key may reach what is behind it, wherever the focus is. */
export function hasDialog(): boolean {
  return document.querySelector(".ui-dialog") !== null;
}

const shown = createStore<readonly { key: number; dialog: ReactNode }[]>(() => []);
let opened = 0;

/** Shows what `render` gives until it calls `close`, and resolves with what that was given. */
export function showDialog<Answer>(
  render: (close: (answer?: Answer) => void) => ReactNode,
): Promise<Answer | undefined> {
  const key = ++opened;
  return new Promise((resolve) => {
    const dialog = render((answer) => {
      shown.setState((all) => all.filter((it) => it.key !== key), true);
      resolve(answer);
    });
    shown.setState((all) => [...all, { key, dialog }], true);
  });
}

/** Where those dialogs are mounted. */
export function Dialogs(): ReactNode {
  return useStore(shown).map(({ key, dialog }) => <Fragment key={key}>{dialog}</Fragment>);
}

export interface Confirmation {
  title: string;
  message: ReactNode;
  /** The verb on the main button. */
  action: string;
  danger?: boolean;
}

export async function confirmDialog(what: Confirmation): Promise<boolean> {
  const answer = await showDialog<true>((close) => (
    <Dialog
      title={what.title}
      onClose={() => close()}
      onSubmit={() => close(true)}
      footer={
        <>
          <Button onClick={() => close()}>Cancel</Button>
          <Button type="submit" look={what.danger ? "danger" : "primary"}>
            {what.action}
          </Button>
        </>
      }
    >
      {what.message}
    </Dialog>
  ));
  return answer ?? false;
}

export interface Question {
  title: string;
  label: string;
  value?: string;
  /** The verb on the main button. */
  action: string;
  /** What is wrong with an answer, if anything is. */
  check?(text: string): string | undefined;
  /** What to say of an answer that is fine, such as the path that it will make. */
  hint?(text: string): string;
}

/** Asks for one line of text, which is trimmed and never empty. */
export function askDialog(question: Question): Promise<string | undefined> {
  return showDialog<string>((close) => <Asking question={question} close={close} />);
}

function Asking(props: { question: Question; close(answer?: string): void }): ReactNode {
  const { question, close } = props;
  const [typed, setTyped] = useState(question.value ?? "");
  const text = typed.trim();
  const fault = text ? question.check?.(text) : undefined;
  return (
    <Dialog
      title={question.title}
      onClose={() => close()}
      onSubmit={() => close(text)}
      footer={
        <>
          <Button onClick={() => close()}>Cancel</Button>
          <Button type="submit" look="primary" disabled={!text || fault !== undefined}>
            {question.action}
          </Button>
        </>
      }
    >
      <label className="ui-question">
        {question.label}
        <input
          className="ui-field"
          aria-label={question.label}
          spellCheck={false}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <small data-tone={fault && "error"}>{fault ?? (text && question.hint?.(text))}</small>
      </label>
    </Dialog>
  );
}
