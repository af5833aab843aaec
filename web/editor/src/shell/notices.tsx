// Notices, above the status bar. Each goes by itself, unless the pointer is on it.

import { CircleCheck, CircleX, Info, TriangleAlert, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useStore } from "zustand";
import { type Notice, notices } from "../api/index.js";
import { IconButton } from "../ui/index.js";

const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, error: CircleX };
const SECONDS = { info: 2.5, success: 3, warning: 8, error: 10 };

export function Notices(): ReactNode {
  return (
    <div className="shell-notices" aria-live="polite">
      {useStore(notices).map((notice) => (
        <Card key={notice.number} notice={notice} />
      ))}
    </div>
  );
}

function dismiss(notice: Notice): void {
  notices.setState((all) => all.filter((it) => it !== notice), true);
}

function Card({ notice }: { notice: Notice }): ReactNode {
  const [isHeld, setHeld] = useState(false);
  useEffect(() => {
    if (isHeld) return;
    const timer = setTimeout(dismiss, SECONDS[notice.level] * 1000, notice);
    return () => clearTimeout(timer);
  }, [notice, isHeld]);
  const Icon = ICONS[notice.level];
  return (
    <div
      className="ui-floating"
      role={notice.level === "error" ? "alert" : "status"}
      data-tone={notice.level}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
    >
      <Icon />
      <p>
        {notice.text}
        {notice.detail && <span>{notice.detail}</span>}
      </p>
      <IconButton icon={X} label="Dismiss" data-tip={undefined} onClick={() => dismiss(notice)} />
    </div>
  );
}
