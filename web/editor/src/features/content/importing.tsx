// The import dialog: what the files are, what could be done with them, and then one change.

import { type ReactNode, useEffect, useState } from "react";
import { notify, type Problem, problemsOf, project, revealFile } from "../../api/index.js";
import {
  Button,
  Checkbox,
  Dialog,
  NumberField,
  ProblemList,
  Row,
  Spinner,
  showDialog,
  TextField,
} from "../../ui/index.js";
import { warnOf } from "./actions.js";
import { count, isWithin, nameOf } from "./kinds.js";
import { Offers, Outlook } from "./outlook.js";
import type { Imported } from "./replies.js";
import type { Source } from "./sources.js";
import { currentFolder } from "./state.js";

/** The suggestions that start ticked: those without which a model is of little use in a level. */
const USUAL = ["character", "collider", "size"];
/** Another file is where one was to go. */
const TAKEN = "T0465";
/** A model lacks its buffer or image, its texture, or its material library. */
const LACKING = ["T0401", "T0420", "T0422"];

export async function importSources(sources: Source[] | undefined): Promise<void> {
  if (!sources) return;
  if (sources.length === 0) return notify("warning", "There is no file in that to import.");
  const tops = [...new Set(sources.map(({ path }) => path.split("/")[0]))];
  const title = `Import ${tops.length === 1 ? tops[0] : count(sources.length, "file")}`;
  const uploaded = project.upload(sources);
  const done = await showDialog<Imported>((close) => (
    <Importing title={title} tops={tops} uploaded={uploaded} close={close} />
  ));
  if (!done) return;
  const { assets, status } = done;
  const prefabs = assets.flatMap(({ prefab }) => prefab ?? []);
  const what = assets.length === 1 ? nameOf(assets[0].path) : count(assets.length, "asset");
  const detail =
    prefabs.length > 0
      ? `With ${count(prefabs.length, "prefab")}, to drag into the level.`
      : undefined;
  if (status === "unchanged") notify("info", `The project has ${what} already.`);
  else notify("success", `Imported ${what}`, detail);
  const left = done.failures.flatMap(({ source, errors }) =>
    errors.map((it) => ({ ...it, cause: `${source} was not imported. ${it.cause}` })),
  );
  warnOf(left);
  revealFile(prefabs[0] ?? assets[0].path);
}

interface ImportingProps {
  title: string;
  /** The names of the files and folders that were dropped or chosen. */
  tops: string[];
  /** The folder that they are sent to. */
  uploaded: Promise<string>;
  close(done?: Imported): void;
}

function Importing({ title, tops, uploaded, close }: ImportingProps): ReactNode {
  const [to, setTo] = useState(() =>
    isWithin(currentFolder(), "assets") ? currentFolder() : "assets",
  );
  const [replace, setReplace] = useState(false);
  const [scale, setScale] = useState(1);
  const [ticked, setTicked] = useState<readonly string[]>(USUAL);
  const [plan, setPlan] = useState<Imported>();
  const [problems, setProblems] = useState<Problem[]>([]);
  const [busy, setBusy] = useState<"Reading" | "Importing" | undefined>("Reading");

  const call = async (more: object) => {
    const folder = await uploaded;
    const sources = tops.map((top) => `${folder}/${top}`);
    const reply = await project.call<Imported>("assets_import_all", {
      sources,
      to,
      replace,
      ...(scale !== 1 && { set: { scale } }),
      ...more,
    });
    return inOwnWords(reply, folder);
  };
  useEffect(() => {
    let isWanted = true;
    const show = (plan: Imported | undefined, problems: Problem[]) => {
      if (!isWanted) return;
      setPlan(plan);
      setProblems(problems);
      setBusy((now) => (now === "Reading" ? undefined : now));
    };
    setBusy("Reading");
    call({ dryRun: true }).then(
      (plan) => show(plan, []),
      (thrown) => show(undefined, problemsOf(thrown)),
    );
    return () => {
      isWanted = false;
    };
  }, [to, replace, scale]);

  const assets = plan?.assets ?? [];
  // It stays true while another folder is tried, or the click that leaves that field would be lost.
  const canImport = busy !== "Importing" && assets.length > 0;
  const submit = async () => {
    if (!canImport) return;
    setBusy("Importing");
    try {
      const done = await call({ name: title, accept: ticked });
      if (done.assets.length > 0) return close(done);
      setPlan(done);
    } catch (thrown) {
      setProblems(problemsOf(thrown));
    }
    setBusy(undefined);
  };
  const said = [
    ...assets.flatMap((it) => it.warnings),
    ...(plan?.failures ?? []).flatMap((it) => it.errors),
  ];
  // An import that is under way cannot be called back, though it can be undone.
  const cancel = () => busy !== "Importing" && close();
  return (
    <Dialog
      title={title}
      width={600}
      onClose={cancel}
      onSubmit={submit}
      footer={
        <>
          <span className="content-status" role="status">
            {busy && <Spinner label={busy} />}
            {busy ? `${busy}…` : plan && tally(plan)}
          </span>
          <Button disabled={busy === "Importing"} onClick={cancel}>
            Cancel
          </Button>
          <Button type="submit" look="primary" disabled={!canImport}>
            Import
          </Button>
        </>
      }
    >
      <div className="content-import">
        <Row label="Into the folder" tip="It is always under assets/">
          <TextField label="Into the folder" value={to} onCommit={(text) => setTo(text.trim())} />
        </Row>
        <Row label="Scale" tip="A factor on the size of every model, such as 4 for a toy-sized kit">
          <NumberField
            label="Scale"
            value={scale}
            min={1e-6}
            max={1e6}
            step={0.1}
            onCommit={setScale}
          />
        </Row>
        {(replace || said.some(({ code }) => code === TAKEN)) && (
          <Checkbox label="Replace" checked={replace} onChange={setReplace}>
            Replace the files that have these names already. Settings and prefabs stay.
          </Checkbox>
        )}
        {problems.length > 0 && <ProblemList problems={problems} />}
        {plan && <Offers assets={assets} ticked={ticked} onChange={setTicked} />}
        {plan && <Outlook plan={plan} />}
      </div>
    </Dialog>
  );
}

function tally({ assets, failures }: Imported): string {
  const failing = failures.length > 0 ? `, and ${failures.length} that cannot be imported` : "";
  return assets.length > 0
    ? count(assets.length, "asset") + failing
    : "Nothing here can be imported.";
}

/** The importer speaks of the scratch folder, and of the command line's flags. */
function inOwnWords(reply: Imported, folder: string): Imported {
  const short = (text: string) => text.replaceAll(`${folder}/`, "").replaceAll(`${folder}\\`, "");
  const remedyOf = ({ code, remedy }: Problem): string => {
    if (code === TAKEN) return "Tick Replace if it is a new version, or name another folder.";
    if (!LACKING.includes(code)) return short(remedy);
    return "Drop the model's whole folder, or choose the model together with its other files.";
  };
  const reword = (problem: Problem): Problem => {
    const remedy = remedyOf(problem);
    return { ...problem, file: undefined, cause: short(problem.cause), remedy };
  };
  return {
    ...reply,
    assets: reply.assets.map((it) => ({ ...it, warnings: it.warnings.map(reword) })),
    failures: reply.failures.map((it) => ({
      source: short(it.source),
      errors: it.errors.map(reword),
    })),
    skipped: reply.skipped.map((it) => ({ ...it, source: short(it.source) })),
  };
}
