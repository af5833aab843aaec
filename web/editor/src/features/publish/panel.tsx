// The options, the button, and what came of it.

import { CircleCheck, Download, ExternalLink, RefreshCw, Rocket } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useStore } from "zustand";
import { project } from "../../api/index.js";
import {
  Button,
  Checkbox,
  Pane,
  ProblemList,
  Row,
  Scroll,
  Segmented,
  Spacer,
  Spinner,
  TextField,
} from "../../ui/index.js";
import { Licences } from "./licences.js";
import { Sizes } from "./sizes.js";
import { bytes, choose, measure, type Options, options, publish, state } from "./state.js";

const FORMS: { value: Options["form"]; label: string; hint: string }[] = [
  { value: "site", label: "Web page", hint: "Plays from any folder of any static host." },
  { value: "pwa", label: "Offline app", hint: "Can also be installed, and starts offline." },
  { value: "data", label: "Data only", hint: "For an app that has @trefoil/runtime." },
];

const ENGINES: { value: Options["engine"]; label: string; hint: string }[] = [
  { value: "auto", label: "Auto", hint: "Small, unless a level is heavy." },
  { value: "small", label: "Small", hint: "A shorter download." },
  { value: "fast", label: "Fast", hint: "Quicker physics and animation." },
];

const DOING = { measuring: "Measuring…", publishing: "Publishing…" };

export function PublishPanel(): ReactNode {
  const { doing, findings, isOutdated } = useStore(state);
  useEffect(() => {
    if (state.getState().isOutdated) void measure();
  }, []);
  const { diagnostics = [], parts, assets = {} } = findings ?? {};
  return (
    <Pane>
      <Scroll>
        <div className="publish">
          <h2>Publish</h2>
          <p>Makes the game, as it is saved, into files that you can put on the web.</p>
          <Choices />
          <footer>
            <Button
              look="primary"
              icon={Rocket}
              disabled={doing === "publishing"}
              onClick={publish}
            >
              Publish
            </Button>
            {doing && <Spinner label={DOING[doing]} />}
            {doing && <span className="ui-soft">{DOING[doing]}</span>}
            <Spacer />
            {isOutdated && findings && !doing && (
              <Button look="quiet" icon={RefreshCw} onClick={measure}>
                Measure again
              </Button>
            )}
          </footer>
          <Result />
          {diagnostics.length > 0 && <ProblemList problems={diagnostics} />}
          {findings && parts && <Sizes findings={findings} parts={parts} />}
          {Object.keys(assets).length > 0 && <Licences assets={assets} />}
        </div>
      </Scroll>
    </Pane>
  );
}

function Choices(): ReactNode {
  const { form, engine, zip } = useStore(options);
  const out = useStore(state, (it) => it.out);
  return (
    <>
      <Row label="Form">
        <Segmented
          label="Form"
          value={form}
          options={FORMS}
          onChange={(it) => choose({ form: it })}
        />
        <small>{FORMS.find((it) => it.value === form)?.hint}</small>
      </Row>
      <Row label="Engine">
        <Segmented
          label="Engine"
          value={engine}
          options={ENGINES}
          onChange={(it) => choose({ engine: it })}
        />
        <small>{ENGINES.find((it) => it.value === engine)?.hint}</small>
      </Row>
      <Row label="Folder" tip="A new, empty or published folder, from the project's or in full">
        <TextField
          label="Folder"
          placeholder="Optional, such as dist"
          value={out}
          onCommit={(text) => state.setState({ out: text })}
        />
      </Row>
      <Row label="Zip">
        <Checkbox label="Zip" checked={zip} onChange={(it) => options.setState({ zip: it })}>
          Also make a zip, as itch.io takes it
        </Checkbox>
      </Row>
    </>
  );
}

function Result(): ReactNode {
  const { published, isBehind } = useStore(state);
  const name = useStore(project.state, (it) => it.name);
  if (!published) return null;
  const { files, folder, out, form, zipBytes } = published;
  return (
    <div className="publish-result" role="status" data-tone={isBehind ? "warning" : "success"}>
      <CircleCheck />
      <p>
        Published {files} files to <code>{out ?? folder}</code>
        {isBehind && <small>Something has changed since.</small>}
      </p>
      {form !== "data" && (
        <a className="ui-button" data-look="plain" href="published/" target="_blank" rel="noopener">
          <ExternalLink />
          Try it
        </a>
      )}
      {zipBytes !== undefined && (
        <a className="ui-button" data-look="plain" href="published.zip" download={`${name}.zip`}>
          <Download />
          Zip, {bytes(zipBytes)}
        </a>
      )}
    </div>
  );
}
