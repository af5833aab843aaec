// The bars above and below the panels.

import { Check, CloudOff, Moon, Search, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { type BarItem, bars, project, runCommand, selection, theme } from "../api/index.js";
import { Banner, commandItems, IconButton, Keys, MenuBar, Spinner } from "../ui/index.js";
import { Fence } from "./fence.js";
import { windowMenu } from "./layouts.js";
import { Logo } from "./logo.js";

const MENUS = {
  File: () => commandItems("File"),
  Edit: () => commandItems("Edit"),
  Create: () => commandItems("Create"),
  View: () => commandItems("View"),
  Play: () => commandItems("Play"),
  Window: windowMenu,
};

export function TopBar(): ReactNode {
  const name = useStore(project.state, (state) => state.name);
  const isDark = useStore(theme, (state) => state.name === "dark");
  return (
    <header className="shell-top">
      <div>
        <Logo />
        <MenuBar label="Menus" menus={MENUS} />
      </div>
      <div>
        <Items place="top-centre" />
      </div>
      <div>
        <span className="shell-name ui-ellipsis">{name}</span>
        <Items place="top-right" />
        <button type="button" className="shell-search" onClick={() => runCommand("view.palette")}>
          <Search />
          <span>Search</span>
          <Keys keys="Mod+K" />
        </button>
        <IconButton
          icon={isDark ? Sun : Moon}
          label={isDark ? "Light theme" : "Dark theme"}
          onClick={() => runCommand("view.theme")}
        />
      </div>
    </header>
  );
}

export function LinkBanner(): ReactNode {
  const isLost = useStore(project.state, (state) => state.link === "lost");
  const stranger = useStore(project.state, (state) => state.stranger);
  if (!isLost) return null;
  if (stranger !== undefined) {
    return (
      <Banner tone="error" icon={CloudOff}>
        <span>
          <strong>Another project, “{stranger}”, is served at this address.</strong> Nothing is sent
          to it. Stop that server and run <code>trefoil edit --port {location.port}</code> on this
          project again, or reload to edit the other one.
        </span>
      </Banner>
    );
  }
  return (
    <Banner tone="warning" icon={CloudOff}>
      <span>
        <strong>The server does not answer.</strong> Run{" "}
        <code>trefoil edit --port {location.port}</code>, and this page will reconnect. Keep it
        open: changes that you make now are saved then.
      </span>
    </Banner>
  );
}

export function StatusBar(): ReactNode {
  const selected = useStore(selection.ids, (ids) => ids.length);
  return (
    <footer className="shell-status">
      <Saving />
      <Items place="status-left" />
      <span className="ui-spacer" />
      {selected > 0 && <span>{selected.toLocaleString("en")} selected</span>}
      <Items place="status-right" />
    </footer>
  );
}

function Saving(): ReactNode {
  const link = useStore(project.state, (state) => state.link);
  if (link === "open") {
    return (
      <span data-tip="Changes to levels and settings are saved as you make them. Code is saved when you ask.">
        <Check /> Autosave
      </span>
    );
  }
  const label = link === "lost" ? "Reconnecting" : "Connecting";
  return (
    <span>
      <Spinner label={label} /> {label}
    </span>
  );
}

function Items({ place }: { place: BarItem["place"] }): ReactNode {
  const all = useStore(bars.items).filter((item) => item.place === place);
  return all.map(({ id, component: Item }) => (
    <Fence key={id} fallback={() => null}>
      <Item />
    </Fence>
  ));
}
