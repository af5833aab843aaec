// An Animator's state machine: a layer as a graph, and a form for what is chosen in it.

import { ReactFlowProvider } from "@xyflow/react";
import { Layers, Network, Package, Plus } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { useStore } from "zustand";
import { preference, project, stage } from "../../../api/index.js";
import {
  Button,
  IconButton,
  Picker,
  Popover,
  ProblemList,
  Scroll,
  Select,
  Spacer,
  Toolbar,
} from "../../../ui/index.js";
import { nameOf } from "../models.js";
import { changeAnimator } from "../subject.js";
import type { Animator, Graph, Places, Review } from "../types.js";
import type { Board, Chosen } from "./board.js";
import { Flow } from "./flow.js";
import { LayerForm } from "./layer-form.js";
import { usePlaying } from "./parts.js";
import { StateForm } from "./state-form.js";
import { TransitionForm } from "./transition-form.js";
import "./machine.css";

/** By project, entity and layer. */
const layouts = preference<Record<string, Places>>("animation.places", {});
/** The layouts that were changed longest ago are forgotten. */
const MAX_LAYOUTS = 200;

export interface MachineViewProps {
  entity: string;
  animator: Animator;
  prefab?: string;
  review: Review;
}

export function MachineView({ entity, animator, prefab, review }: MachineViewProps): ReactNode {
  const [wantedLayer, setLayer] = useState(0);
  const [wanted, choose] = useState<Chosen>();
  const [tidied, setTidied] = useState(0);
  const form = useRef<HTMLElement>(null);
  const layer = wantedLayer <= animator.layers.length ? wantedLayer : 0;
  const machine = animator.layers[layer - 1] ?? animator;
  const { shown, mode } = stage.state.getState();
  const key = JSON.stringify([project.state.getState().key, shown, entity, layer]);
  const placed = useStore(layouts, (all) => all[key] as Places | undefined);
  const graph = useMemo(() => {
    const json = stage.game?.engine.animatorGraph(
      JSON.stringify(animator),
      layer,
      JSON.stringify(placed ?? {}),
    );
    return JSON.parse(json ?? '{"nodes":[],"edges":[]}') as Graph;
  }, [animator, layer, placed]);
  usePlaying(entity, layer);

  const place = (more: Places | undefined) => {
    const others = Object.entries(layouts.getState()).filter(([other]) => other !== key);
    // Boxes that are gone keep their places, for an undo.
    const all = {
      ...placed,
      ...Object.fromEntries(graph.nodes.map((it) => [it.id, it.place])),
      ...more,
    };
    layouts.setState(
      { ...Object.fromEntries(others.slice(1 - MAX_LAYOUTS)), [key]: more ? all : {} },
      true,
    );
  };
  const isThere = (it: Chosen) =>
    it.transition === undefined
      ? graph.nodes.some(({ name }) => name === it.state)
      : it.transition < machine.transitions.length;
  const board: Board = {
    layer,
    machine,
    graph,
    review,
    chosen: wanted && isThere(wanted) ? wanted : undefined,
    choose,
    async change(name, change) {
      // Once a graph is being worked on, no box moves by itself.
      const renamed = change.op === "rename" && graph.nodes.find((it) => it.name === change.state);
      const isFree = renamed && !graph.nodes.some((it) => it.name === change.name.trim());
      place(isFree ? { [`:${change.name.trim()}`]: renamed.place } : {});
      const changed = await changeAnimator(entity, layer, name, change);
      if (changed && renamed) choose({ state: change.name.trim() });
      return changed;
    },
  };
  const showLayer = (layer: number) => {
    setLayer(layer);
    choose(undefined);
  };
  const addLayer = async () => {
    if (await board.change("Add a layer", { op: "addLayer" }))
      showLayer(animator.layers.length + 1);
  };
  const layers = [{ name: "Base layer" }, ...animator.layers].map(({ name }, at) => ({
    value: String(at),
    label: name || `Layer ${at}`,
  }));
  const { chosen } = board;
  const focusForm = () =>
    setTimeout(() => form.current?.querySelector<HTMLElement>("input, select, button")?.focus());

  return (
    <div className="animation-body">
      <div className="animation-main">
        <Toolbar>
          <AddState board={board} />
          <Spacer />
          <span className="animation-choice">
            <Select
              label="Layer"
              value={String(layer)}
              options={layers}
              onChange={(it) => showLayer(Number(it))}
            />
          </span>
          <IconButton icon={Layers} label="Add a layer" onClick={addLayer} />
          <IconButton
            icon={Network}
            label="Tidy the graph"
            onClick={() => {
              place(undefined);
              setTidied(tidied + 1);
            }}
          />
        </Toolbar>
        <ReactFlowProvider key={`${layer} ${tidied}`}>
          <Flow board={board} onPlace={place} onOpen={focusForm} />
        </ReactFlowProvider>
        {review.problems.length > 0 && (
          <div className="animation-faults">
            <ProblemList problems={review.problems} />
          </div>
        )}
      </div>
      <aside ref={form} className="animation-side animation-aside" aria-label="Chosen in the graph">
        <Scroll
          key={JSON.stringify([layer, chosen?.transition === undefined ? chosen : "transition"])}
        >
          {!chosen ? (
            <LayerForm board={board} onDeleted={() => showLayer(0)} />
          ) : chosen.transition === undefined ? (
            <StateForm board={board} name={chosen.state} />
          ) : (
            <TransitionForm board={board} index={chosen.transition} />
          )}
        </Scroll>
        {prefab && mode === "edit" && (
          <footer className="animation-trial">
            <Button
              icon={Package}
              look="quiet"
              data-tip={`Changes made here override ${nameOf(prefab)} for this entity alone`}
              onClick={() => stage.open(prefab)}
            >
              Edit the prefab instead
            </Button>
          </footer>
        )}
      </aside>
    </div>
  );
}

function AddState({ board }: { board: Board }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const choices = board.review.clips.map(({ name, duration }) => ({
    id: name,
    label: name,
    detail: `${duration.toFixed(2)} s`,
  }));
  const add = async (clip: string) => {
    setOpen(false);
    const added = await board.change(`Add the state ${clip}`, { op: "addState", clip });
    if (added) board.choose({ state: added.state });
  };
  return (
    <Popover
      label="Add a state"
      open={isOpen}
      onOpenChange={setOpen}
      trigger={
        <Button icon={Plus} data-main>
          Add state
        </Button>
      }
    >
      <Picker label="Which clip does it play?" choices={choices} onPick={({ id }) => add(id)} />
    </Popover>
  );
}
