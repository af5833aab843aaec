// Edits, which show at once and go to the workspace, or during Play to the game's driver.

import type { Edit } from "../api/data.js";
import { Refused, report } from "../api/messages.js";
import { project } from "../project/index.js";
import { inTurn } from "./files.js";
import { engine, present, state } from "./parts.js";
import { sync } from "./sync.js";
import type { Gesture } from "./types.js";

/** `Gesture` in crates/replica. */
export type Step = Gesture | { type: "edit" | "create"; commands: readonly Edit[] };

/** `Plan` in crates/replica. */
interface Plan {
  commands: Edit[];
  made: string[];
}

type Shown = (made: string[]) => void;

/** Another tab or an agent may take an id while the edit that chose it is on its way. */
const DUPLICATE_ID = "T0111";
const ATTEMPTS = 4;

let tickets = 0;

export async function perform(
  name: string,
  step: Step,
  onShown?: Shown,
): Promise<string[] | undefined> {
  try {
    const { driver } = present;
    if (driver) {
      // Only new entities need the file, for their ids, and it may be unreadable by now.
      const isPlain = step.type === "edit" && step.commands.every(({ op }) => op !== "create");
      const made = driver.edit(name, isPlain ? step.commands : plan(step).commands);
      onShown?.(made);
      return made;
    }
    const { shown } = state.getState();
    for (let attempt = 1; ; attempt++) {
      try {
        return await send(name, step, onShown);
      } catch (thrown) {
        const isClash = thrown instanceof Refused && thrown.problems[0]?.code === DUPLICATE_ID;
        const isSameStage = state.getState().shown === shown && !present.driver;
        if (!isClash || !isSameStage || attempt === ATTEMPTS) throw thrown;
      }
    }
  } catch (thrown) {
    return report(thrown);
  }
}

export function preview(edits: readonly Edit[]): Promise<void> {
  if (present.driver) {
    present.driver.preview(edits);
  } else if (present.game) {
    engine().stagePreview(JSON.stringify(edits));
    return sync();
  }
  return Promise.resolve();
}

function plan(step: Step, ticket?: number): Plan {
  return JSON.parse(engine().stagePlan(JSON.stringify(step), ticket)) as Plan;
}

async function send(name: string, step: Step, onShown?: Shown): Promise<string[]> {
  const [{ shown: scene = "" }, ticket] = [state.getState(), ++tickets];
  const { commands, made } = plan(step, ticket);
  try {
    const answer = commands.length > 0 && project.call("scene_mutate", { scene, name, commands });
    void sync();
    onShown?.(made);
    const outcome = await answer;
    const isGuessed = commands.every(({ op }) => op !== "duplicate");
    return isGuessed || !outcome ? made : (outcome.files?.[0]?.made ?? made);
  } finally {
    // In turn, so that the guess stays until the change itself has been taken in.
    await inTurn(() => {
      engine().stageSettle(scene, ticket);
      void sync();
    });
  }
}
