// What the panel shows while it has no subject: all that could be one.

import { Box, PersonStanding } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useStore } from "zustand";
import { selection, stage } from "../../api/index.js";
import { Empty, Scroll, Spinner } from "../../ui/index.js";
import { nameOf, useRiggedModels } from "./models.js";
import { wanted } from "./subject.js";

/** A crowd is reached through the hierarchy. */
const MAX_ENTITIES = 60;

const count = (number: number, thing: string) => `${number} ${thing}${number === 1 ? "" : "s"}`;

/** `reason` says why what was chosen is not shown. */
export function Chooser({ reason }: { reason?: string }): ReactNode {
  const { models, waiting } = useRiggedModels();
  const json = useStore(stage.state, ({ status }) =>
    status === "ready" ? stage.game?.engine.animatedEntities(MAX_ENTITIES + 1) : undefined,
  );
  const entities = useMemo(
    () => JSON.parse(json ?? "[]") as { id: string; name: string; model: string }[],
    [json],
  );
  if (entities.length + models.length + waiting === 0) {
    return (
      <Empty
        icon={PersonStanding}
        title="Nothing here can move yet"
        hint="Drop a glTF or FBX file that has a skeleton or clips on the Content panel, and open it."
      />
    );
  }
  const chooseEntity = (id: string) => {
    selection.set([id]);
    wanted.setState({}, true);
  };
  return (
    <Scroll className="animation-chooser">
      <p>{reason} Choose what to animate, or select an entity that has a Model.</p>
      {entities.length > 0 && <h4>In this level</h4>}
      <div>
        {entities.slice(0, MAX_ENTITIES).map(({ id, name, model }) => (
          <button key={id} type="button" onClick={() => chooseEntity(id)}>
            <PersonStanding />
            <span className="ui-ellipsis">{name || id}</span>
            <small className="ui-ellipsis">{nameOf(model)}</small>
          </button>
        ))}
      </div>
      {entities.length > MAX_ENTITIES && <p>The Hierarchy has more.</p>}
      <h4>Models {waiting > 0 && <Spinner label={`Looking at ${count(waiting, "model")}`} />}</h4>
      <div>
        {models.map(({ path, clips, bones }) => (
          <button
            key={path}
            type="button"
            data-tip={path}
            onClick={() => wanted.setState({ model: path }, true)}
          >
            <Box />
            <span className="ui-ellipsis">{nameOf(path)}</span>
            <small className="ui-ellipsis">
              {[clips && count(clips, "clip"), bones && count(bones, "bone")]
                .filter(Boolean)
                .join(", ")}
            </small>
          </button>
        ))}
      </div>
    </Scroll>
  );
}
