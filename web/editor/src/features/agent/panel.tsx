// The panel: the feed, and beside it the row that is chosen.

import { Bot, CheckCheck, History, X } from "lucide-react";
import { type ReactNode, useEffect, useMemo } from "react";
import { useStore } from "zustand";
import { project, report } from "../../api/index.js";
import { Button, confirmDialog, Empty, Pane, Segmented, Spacer, Toolbar } from "../../ui/index.js";
import { Details } from "./details.js";
import { Feed } from "./feed.js";
import { decide, type Entry, followJournal, itemsOf, journal, view } from "./model.js";

const VIEWS = [
  { value: "agents", label: "Agents" },
  { value: "history", label: "Whole history" },
] as const;

export function AgentPanel(): ReactNode {
  useEffect(followJournal, []);
  const { shows, chosen } = useStore(view);
  const [read, calls] = [useStore(journal), useStore(project.agentCalls)];
  const items = useMemo(() => read && itemsOf(shows, read, calls), [shows, read, calls]);
  // Until a row is chosen, the details keep up with whatever is newest or waits.
  const item = items?.find(({ key }) => key === chosen) ?? items?.[0];
  return (
    <Pane className="agent">
      <div className="agent-body">
        <Toolbar>
          <Segmented
            label="What to list"
            value={shows}
            options={VIEWS}
            onChange={(shows) => view.setState({ shows })}
          />
          <Spacer />
          {read && read.waiting.length > 1 && <AllAtOnce entries={read.waiting} />}
        </Toolbar>
        {items?.length === 0 && <Nothing shows={shows} />}
        {items && item && <Feed items={items} current={item} />}
        {item && <Details key={item.key} item={item} />}
      </div>
    </Pane>
  );
}

function AllAtOnce({ entries }: { entries: readonly Entry[] }): ReactNode {
  const count = entries.length;
  const all = async (verdict: "accept" | "reject") => {
    const isAccept = verdict === "accept";
    const isSure = await confirmDialog({
      title: `${isAccept ? "Accept" : "Reject"} ${count} changes?`,
      message: isAccept
        ? "They are made in the order in which they were asked for. Each can be reverted."
        : "They are thrown away, and cannot be brought back.",
      action: isAccept ? "Accept all" : "Reject all",
      danger: !isAccept,
    });
    if (isSure) await decide(verdict, entries).catch(report);
  };
  return (
    <>
      <Button look="quiet" icon={X} onClick={() => all("reject")}>
        Reject all…
      </Button>
      <Button look="quiet" icon={CheckCheck} onClick={() => all("accept")}>
        Accept all…
      </Button>
    </>
  );
}

function Nothing({ shows }: { shows: "agents" | "history" }): ReactNode {
  if (shows === "history") {
    const hint = "Every change is listed here, whether you, an agent or another program made it.";
    return <Empty icon={History} title="Nothing has changed yet" hint={hint} />;
  }
  const hint = (
    <>
      Open this folder in Claude Code, Cursor or VS Code and allow the <code>trefoil</code> server,
      or have any MCP client run <code>trefoil mcp</code> in it. Its calls appear here as it works.
    </>
  );
  return <Empty icon={Bot} title="No agent has called yet" hint={hint} />;
}
