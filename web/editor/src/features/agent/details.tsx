// One call or change in full, with what can be done about it.

import { Check, Redo2, Undo2, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { type AgentCall, type Problem, problemsOf, report } from "../../api/index.js";
import { Badge, Button, type ButtonProps, ProblemList, Scroll, Spacer } from "../../ui/index.js";
import { FileDiff } from "./diff.js";
import { decide, type Entry, filesOf, type Item, rewind, type Shown, view } from "./model.js";
import { duration } from "./words.js";

export function Details({ item }: { item: Item }): ReactNode {
  const { call, entry } = item;
  const title = entry?.name ?? call?.tool;
  return (
    <section className="agent-details" aria-label="Details">
      <header>
        <strong className="ui-ellipsis" data-tip={title}>
          {title}
        </strong>
        {entry?.standing === "undone" && <Badge>Reverted</Badge>}
        <Spacer />
        {entry && <Actions entry={entry} row={item.key} />}
      </header>
      <Scroll tabIndex={0} role="group" aria-label="What it does">
        {entry?.standing === "waiting" && <p>It waits for you, since {entry.why}.</p>}
        {entry && <Diff key={`${entry.standing === "waiting"} ${entry.number}`} entry={entry} />}
        {call && <Call call={call} isMade={entry !== undefined} />}
      </Scroll>
    </section>
  );
}

function Actions({ entry, row }: { entry: Entry; row: string }): ReactNode {
  const [isBusy, setBusy] = useState(false);
  const action = (deed: () => Promise<void>): ButtonProps => ({
    "aria-busy": isBusy,
    async onClick(event) {
      // The second click of a double one would decide on the next change, unseen.
      if (isBusy || event.detail > 1) return;
      // The button goes once it has done its work, and would take the focus with it.
      event.currentTarget.closest(".agent")?.querySelector<HTMLElement>(".agent-feed")?.focus();
      view.setState({ chosen: row });
      setBusy(true);
      await deed().catch(report);
      setBusy(false);
    },
  });
  const review = (verdict: "accept" | "reject") => async () => {
    await decide(verdict, [entry]);
    view.setState({ chosen: undefined });
  };
  switch (entry.standing) {
    case "waiting":
      return (
        <>
          <Button icon={X} {...action(review("reject"))}>
            Reject
          </Button>
          <Button icon={Check} look="primary" {...action(review("accept"))}>
            Accept
          </Button>
        </>
      );
    case "stands":
      return (
        <Button
          icon={Undo2}
          data-tip="Takes back this change alone, and keeps the later ones."
          {...action(() => rewind("undo", entry))}
        >
          Revert
        </Button>
      );
    case "undone":
      return (
        <Button icon={Redo2} {...action(() => rewind("redo", entry))}>
          Make again
        </Button>
      );
    default:
      return null;
  }
}

function Diff(props: { entry: Entry }): ReactNode {
  // A change never changes, though each reading of the journal gives a new object for it.
  const [entry] = useState(props.entry);
  const [{ files, problems }, setRead] = useState<{ files?: Shown[]; problems?: Problem[] }>({});
  useEffect(() => {
    filesOf(entry).then(
      (files) => setRead({ files }),
      (thrown) => setRead({ problems: problemsOf(thrown) }),
    );
  }, [entry]);
  if (problems) return <ProblemList problems={problems} />;
  return files?.map((file) => <FileDiff key={file.path} file={file} />);
}

function Call({ call, isMade }: { call: AgentCall; isMade: boolean }): ReactNode {
  const facts = [
    ["Agent", call.agent],
    ["Tool", isMade && call.tool],
    ["Arguments", call.arguments || "none"],
    [call.progress === "refused" ? "Refused" : "Result", resultOf(call, isMade)],
    ["Took", call.progress !== "running" && duration(call)],
  ] as const;
  return (
    <dl>
      {facts.map(
        ([name, text]) =>
          text && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{text}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

function resultOf({ progress, result, review }: AgentCall, isMade: boolean): string {
  if (progress === "running") return "It is under way.";
  if (progress === "abandoned")
    return "Not known: the agent's server, or the editor's, ended first.";
  if (isMade) return result;
  return review === null ? result || "Done." : "It was put up for review.";
}
