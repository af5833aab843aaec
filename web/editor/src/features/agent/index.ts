// The Agent panel: what agents do, what they have changed, and what waits for review.

import { Bot, History } from "lucide-react";
import { bars, commands, panels, showPanel } from "../../api/index.js";
import { view } from "./model.js";
import { AgentPanel } from "./panel.js";
import { AgentStatus } from "./status.js";
import "./agent.css";

export function install(): void {
  panels.register({
    id: "agent",
    title: "Agent",
    icon: Bot,
    component: AgentPanel,
    place: "bottom",
  });
  bars.register({ id: "agent.status", place: "status-right", component: AgentStatus });
  commands.register({
    id: "agent.history",
    title: "Show the history",
    group: "Edit",
    section: "history",
    icon: History,
    run() {
      view.setState({ shows: "history" });
      showPanel("agent");
    },
  });
}
