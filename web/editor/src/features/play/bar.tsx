// The buttons in the middle of the top bar.

import { Pause, Play, Square, StepForward } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { play, runCommand, stage } from "../../api/index.js";
import { Button, IconButton, Menu } from "../../ui/index.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

export function PlayBar(): ReactNode {
  const mode = useStore(stage.state, (state) => state.mode);
  const isEmpty = useStore(stage.state, (state) => state.status === "empty");
  const isStarting = useStore(play.state, (state) => state.isStarting);
  const speed = useStore(play.state, (state) => state.timeScale);
  const isLive = mode !== "edit";
  const speeds = () =>
    SPEEDS.map((it) => ({
      label: it === 1 ? "Normal speed" : `${it}×`,
      checked: it === speed,
      run: () => play.setTimeScale(it),
    }));
  return (
    <fieldset className="play-bar" aria-label="Play controls">
      <Button
        look="quiet"
        className="play-main"
        icon={isLive ? Square : Play}
        data-tip={isLive ? "Stop, and put the level back" : "Play this level"}
        data-keys="Mod+P"
        aria-busy={isStarting}
        disabled={isEmpty}
        onClick={() => runCommand(isLive ? "play.stop" : "play.start")}
      >
        {isLive ? "Stop" : "Play"}
      </Button>
      <IconButton
        icon={mode === "paused" ? Play : Pause}
        label={mode === "paused" ? "Resume" : "Pause"}
        keys="F8"
        disabled={!isLive}
        onClick={() => runCommand("play.pause")}
      />
      <IconButton
        icon={StepForward}
        label="Step"
        data-tip={isLive ? "Step one tick" : "Play, paused at the start"}
        keys="F9"
        disabled={isEmpty}
        onClick={() => runCommand("play.step")}
      />
      <Menu items={speeds}>
        <Button
          look="quiet"
          className="play-speed"
          aria-label="Speed of the game"
          data-tip="Speed of the game"
          data-changed={speed !== 1 || undefined}
        >
          {speed}×
        </Button>
      </Menu>
    </fieldset>
  );
}
