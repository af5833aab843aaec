// Why a game cannot start.

import { type Problem, withReasons } from "../../api/index.js";
import { Button, Dialog, ProblemList, showDialog } from "../../ui/index.js";

export function showRefusal(refusal: readonly Problem[]): Promise<unknown> {
  const problems = withReasons(refusal);
  return showDialog((close) => (
    <Dialog
      title="The game cannot start"
      width={560}
      onClose={close}
      onSubmit={close}
      footer={
        <Button type="submit" look="primary">
          Close
        </Button>
      }
    >
      {/* A place opens its file, which this would hide. */}
      <div
        className="play-refusal"
        onClickCapture={({ target }) => target instanceof HTMLButtonElement && setTimeout(close)}
      >
        <ProblemList problems={problems} />
      </div>
    </Dialog>
  ));
}
