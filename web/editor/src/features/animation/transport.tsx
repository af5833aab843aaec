// Loads the chosen clip into the preview, and has the buttons that play it.

import { ChevronLeft, ChevronRight, Pause, Play, Repeat, SkipBack } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useStore } from "zustand";
import { IconButton, Select, Spacer } from "../../ui/index.js";
import { type Clip, savedRange } from "./clips.js";
import {
  FRAME,
  loadReel,
  options,
  player,
  seek,
  stepFrames,
  time,
  togglePlaying,
} from "./player.js";
import { type Cast, isLoading } from "./studio.js";

const SPEEDS = ["0.1", "0.25", "0.5", "1", "2"].map((value) => ({ value, label: `${value}×` }));

/** Keeps the puppet on `clip`, and the range at what is saved whenever that changes. */
export function useReel(clip: Clip | undefined, cast: Cast): void {
  const inPlace = useStore(options, (state) => state.inPlace);
  const isBusy = useStore(isLoading);
  const reel = clip && JSON.stringify({ ...clip.reel, inPlace });
  useEffect(() => {
    if (!isBusy) loadReel(reel && JSON.parse(reel));
  }, [reel, cast, isBusy]);

  const length = useStore(player, (state) => state.length);
  const [start, end] = clip ? savedRange(clip, length) : [0, 0];
  const shown = useRef(clip?.key);
  useEffect(() => {
    player.setState({ range: [start, end] });
    const now = time.getState();
    seek(shown.current === clip?.key ? Math.min(Math.max(now, start), end) : start);
    shown.current = clip?.key;
  }, [clip?.key, start, end]);
}

export function Transport({ children }: { children?: ReactNode }): ReactNode {
  const { isPlaying, length, range } = useStore(player);
  const { loop, speed } = useStore(options);
  const disabled = length === 0;
  return (
    <div className="animation-bar">
      <IconButton
        icon={SkipBack}
        label="Go to the start"
        disabled={disabled}
        onClick={() => seek(range[0])}
      />
      <IconButton
        icon={ChevronLeft}
        label="Previous frame"
        keys=","
        disabled={disabled}
        onClick={() => stepFrames(-1)}
      />
      <IconButton
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? "Pause the clip" : "Play the clip"}
        keys="Space"
        className="animation-play"
        disabled={disabled}
        onClick={togglePlaying}
      />
      <IconButton
        icon={ChevronRight}
        label="Next frame"
        keys="."
        disabled={disabled}
        onClick={() => stepFrames(1)}
      />
      <IconButton
        icon={Repeat}
        label="Loop"
        pressed={loop}
        onClick={() => options.setState({ loop: !loop })}
      />
      <span className="animation-speed">
        <Select
          label="Preview speed"
          value={String(speed)}
          options={SPEEDS}
          onChange={(value) => options.setState({ speed: Number(value) })}
        />
      </span>
      <Clock length={length} />
      <Spacer />
      {children}
    </div>
  );
}

function Clock({ length }: { length: number }): ReactNode {
  const seconds = useStore(time);
  return (
    <span className="animation-clock">
      {seconds.toFixed(2)}{" "}
      <small>
        / {length.toFixed(2)} s · frame {Math.round(seconds / FRAME)}
      </small>
    </span>
  );
}
