// The quality tier that the viewport shows. It is not kept, so nobody works at a low one unawares.

import type { Presenter } from "@trefoil/runtime/internal";
import { Gem } from "lucide-react";
import type { ReactNode } from "react";
import { createStore, useStore } from "zustand";
import { stage } from "../../api/index.js";
import { words } from "../../forms/index.js";
import { IconButton, Menu } from "../../ui/index.js";

const TIERS = ["low", "medium", "high", "ultra"];
const USUAL = "high";

const asked = new URLSearchParams(location.search).get("quality");
const previewed = createStore(() => TIERS.find((tier) => tier === asked) ?? USUAL);

export function followPreview(quality: Presenter["picture"]["quality"]): void {
  const show = () => {
    if (quality.tier !== previewed.getState()) quality.ask(previewed.getState());
    stage.redraw();
  };
  previewed.subscribe(show);
  // A game's own settings menu may have chosen another.
  stage.state.subscribe((now, old) => now.mode === "edit" && old.mode !== "edit" && show());
  show();
}

export function QualityMenu(): ReactNode {
  const shown = useStore(previewed);
  const items = () =>
    TIERS.map((tier) => ({
      label: words(tier),
      checked: tier === shown,
      run: () => previewed.setState(tier, true),
    }));
  return (
    <Menu items={items}>
      <IconButton icon={Gem} label={`Quality: ${shown}`} pressed={shown !== USUAL} />
    </Menu>
  );
}
