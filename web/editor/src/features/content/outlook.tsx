// What an import would do, for its dialog.

import { CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { Checkbox, ProblemList } from "../../ui/index.js";
import { OFFERS, summaryOf } from "./facts.js";
import { count, KINDS, nameOf } from "./kinds.js";
import type { Asset, Imported } from "./replies.js";

/** Of each list. The rest are only counted. */
const MAX_LISTED = 200;

export interface OffersProps {
  assets: readonly Asset[];
  ticked: readonly string[];
  onChange(ticked: readonly string[]): void;
}

/** A box for each kind of suggestion, which stands for every model that it is made for. */
export function Offers({ assets, ticked, onChange }: OffersProps): ReactNode {
  const models = assets.filter(({ kind }) => kind === "model").length;
  const boxes = Object.entries(OFFERS).flatMap(([kind, label]) => {
    const made = assets.flatMap(({ path, suggestions }) =>
      suggestions.filter((it) => it.kind === kind).map(({ message }) => ({ path, message })),
    );
    if (made.length === 0) return [];
    const whom =
      made.length > 3
        ? `${made.length} of ${models} models`
        : made.map(({ path }) => nameOf(path)).join(", ");
    const others = ticked.filter((it) => it !== kind);
    return (
      <Checkbox
        key={kind}
        label={label}
        checked={ticked.includes(kind)}
        onChange={(isOn) => onChange(isOn ? [...others, kind] : others)}
      >
        <span>
          <strong>{label}</strong>
          <small>
            {models === 1
              ? made[0].message
              : `For ${made.length === models ? `all ${models} models` : whom}.`}
          </small>
        </span>
      </Checkbox>
    );
  });
  return (
    boxes.length > 0 && (
      <fieldset className="content-offers" aria-label="Suggestions">
        {boxes}
      </fieldset>
    )
  );
}

export function Outlook({ plan: { assets, failures, skipped } }: { plan: Imported }): ReactNode {
  const more = (all: readonly unknown[]) =>
    all.length > MAX_LISTED && <li>and {all.length - MAX_LISTED} more</li>;
  return (
    <>
      <ul className="content-outlook" aria-label="Files to import">
        {failures.slice(0, MAX_LISTED).map(({ source, errors }) => (
          <li key={source} data-tone="error">
            <CircleX />
            <span className="ui-ellipsis">{source}</span>
            <small>Not imported</small>
            <ProblemList problems={errors} />
          </li>
        ))}
        {more(failures)}
        {assets.slice(0, MAX_LISTED).map((asset) => {
          const Icon = KINDS[asset.kind].icon;
          const notes = asset.suggestions.filter(({ kind }) => !(kind in OFFERS));
          return (
            <li key={asset.path}>
              <Icon />
              <span className="ui-ellipsis" data-tip={asset.path}>
                {asset.path}
              </span>
              <small>{summaryOf(asset)}</small>
              {notes.map(({ kind, message }) => (
                <p key={kind}>{message}</p>
              ))}
              {asset.warnings.length > 0 && <ProblemList problems={asset.warnings} />}
            </li>
          );
        })}
        {more(assets)}
      </ul>
      {skipped.length > 0 && (
        <details className="content-skipped">
          <summary>{count(skipped.length, "file")} passed over</summary>
          <ul>
            {skipped.slice(0, MAX_LISTED).map(({ source, reason }) => (
              <li key={source}>
                {source}: {reason}
              </li>
            ))}
            {more(skipped)}
          </ul>
        </details>
      )}
    </>
  );
}
