// The Inspector's panel. It reads the stage afresh whenever that may have changed.

import { MousePointerClick, SlidersHorizontal } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { useStore } from "zustand";
import { type Schema, selection, stage } from "../../api/index.js";
import { LiveBanner, useFollowing } from "../../forms/index.js";
import { Empty, Pane, Scroll } from "../../ui/index.js";
import { AddComponent } from "./adding.js";
import { ComponentSection, PartialSection, RemovedSection, UnknownSection } from "./component.js";
import { CrowdHeading, EntityHeading, FileHeading } from "./heading.js";
import { overridesOf } from "./overrides.js";
import { type Subject, subjectOf } from "./subject.js";

export function InspectorPanel(): ReactNode {
  const { shown, status, mode, schemas } = useStore(stage.state);
  const ids = useStore(selection.ids);
  const { pane, key } = useFollowing();
  const isLive = mode !== "edit";
  const subject = status === "ready" ? subjectOf(ids) : undefined;

  if (status !== "ready" || shown === undefined) {
    const hint = {
      broken: "This file has errors. Mend them, and its entities show here.",
      empty: "Open a level or a prefab from the Content panel.",
    }[status as string];
    const title = status === "loading" ? "Loading…" : "Nothing to inspect";
    return <Empty icon={SlidersHorizontal} title={title} hint={hint} />;
  }
  return (
    <Pane className="inspector" ref={pane}>
      {subject && <LiveBanner />}
      {subject ? (
        <Scroll>
          <Fragment key={`${shown} ${key}`}>
            {subject.survey ? (
              <CrowdHeading count={subject.survey.count} />
            ) : (
              <EntityHeading key={subject.active.id} entity={subject.active} isLive={isLive} />
            )}
            <Components subject={subject} schemas={schemas} />
          </Fragment>
        </Scroll>
      ) : (
        <Fragment key={`${shown} ${key}`}>
          <FileHeading path={shown} isLive={isLive} />
          <Empty
            icon={MousePointerClick}
            title="Nothing is selected"
            hint="Click an entity in the viewport or the Hierarchy to see and change its components."
          />
        </Fragment>
      )}
      {subject && <AddComponent subject={subject} schemas={schemas} />}
    </Pane>
  );
}

function Components(props: { subject: Subject; schemas: readonly Schema[] }): ReactNode {
  const { subject, schemas } = props;
  const { active, survey } = subject;
  const overrides = survey ? [] : overridesOf(active);
  const known = new Map(schemas.map((schema) => [schema.name, schema]));
  const sections = Object.entries(active.components).map(([name, values]) => {
    const schema = known.get(name);
    if (survey && survey.having[name] !== survey.count) return null;
    if (!schema) return <UnknownSection key={name} id={active.id} name={name} values={values} />;
    const own = overrides.filter(({ component }) => component === name);
    return <ComponentSection key={name} subject={subject} schema={schema} overrides={own} />;
  });
  const partial = Object.entries(survey?.having ?? {}).map(([name, count]) => {
    const schema = count === survey?.count ? undefined : known.get(name);
    return schema && <PartialSection key={name} subject={subject} schema={schema} count={count} />;
  });
  const removed = overrides.filter(({ kind }) => kind === "removed");
  return (
    <>
      {sections}
      {partial}
      {removed.map((override) => (
        <RemovedSection key={override.component} override={override} />
      ))}
      {sections.length + partial.length + removed.length === 0 && (
        <p className="inspector-hint">It has no components yet. A Transform gives it a place.</p>
      )}
    </>
  );
}
