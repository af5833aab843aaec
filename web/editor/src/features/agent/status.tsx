// In the status bar: how many changes wait for review, or else the agent that last called.

import { Bot, Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { project, showPanel } from "../../api/index.js";
import { Button } from "../../ui/index.js";
import { view } from "./model.js";

export function AgentStatus(): ReactNode {
  const waiting = useStore(project.state, (state) => state.waiting);
  const agent = useStore(project.agentCalls, (calls) => calls.at(-1)?.agent);
  if (waiting === 0 && agent === undefined) return null;
  const show = () => {
    view.setState({ shows: "agents", chosen: undefined });
    showPanel("agent");
  };
  return (
    <Button
      look="quiet"
      className="agent-status"
      icon={waiting > 0 ? Hourglass : Bot}
      data-tone={waiting > 0 ? "warning" : "agent"}
      data-tip={waiting > 0 ? "Changes of agents that wait for you" : "The agent that last called"}
      onClick={show}
    >
      <span className="ui-ellipsis">{waiting > 0 ? `${waiting} to review` : agent}</span>
    </Button>
  );
}
