// One screen, drawn by the code that draws it in a game, with the values that the stage has now.

import { Eye, Monitor, RectangleHorizontal, Smartphone } from "lucide-react";
import { type MouseEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { useStore } from "zustand";
import { Surface } from "../../../../runtime/src/ui/surface.js";
import { preference, stage } from "../../api/index.js";
import { IconButton, Segmented, Select, Spacer, Toolbar } from "../../ui/index.js";
import { type Place, pointerOf, type Stocked, state } from "./model.js";
import { tablesOf } from "./tables.js";

const SIZES = [
  { value: "desktop", label: "Desktop", icon: Monitor, width: 1280, height: 720 },
  { value: "upright", label: "Phone, upright", icon: Smartphone, width: 390, height: 844 },
  {
    value: "sideways",
    label: "Phone, on its side",
    icon: RectangleHorizontal,
    width: 844,
    height: 390,
  },
];
/** Around the picture, in CSS pixels. */
const MARGIN = 12;

const wishes = preference("screens", { size: "desktop", language: "", all: false });

const marking = new CSSStyleSheet();
marking.replaceSync(
  ".root [data-chosen] { outline: 3px solid #ff9d1f !important; outline-offset: 2px }",
);

interface Drawing {
  surface: Surface;
  preview: ReturnType<NonNullable<typeof stage.game>["engine"]["previewScreens"]>;
}

export function Preview(props: { game: Stocked; screen: string; place: Place }): ReactNode {
  const { game, screen, place } = props;
  const { size, language, all } = useStore(wishes);
  // The stage's values may have changed whenever this has.
  useStore(stage.state, (it) => it.revision);
  const [room, frame] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const drawing = useRef<Drawing>(undefined);
  const [[roomWidth, roomHeight], setRoom] = useState([0, 0]);
  const { width, height } = SIZES.find(({ value }) => value === size) ?? SIZES[0];
  const scale = Math.max(
    Math.min((roomWidth - 2 * MARGIN) / width, (roomHeight - 2 * MARGIN) / height, 1),
    0,
  );

  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setRoom([contentRect.width, contentRect.height]),
    );
    if (room.current) observer.observe(room.current);
    return () => observer.disconnect();
  }, [room]);

  useEffect(() => {
    const preview = stage.game?.engine.previewScreens(JSON.stringify(game));
    if (!preview) return;
    const surface = new Surface((path) => game.files[path] && `cooked/${game.files[path]}.bin`);
    surface.shadow.adoptedStyleSheets.push(marking);
    surface.host.inert = true;
    frame.current?.append(surface.host);
    drawing.current = { surface, preview };
    return () => {
      drawing.current = undefined;
      surface.dispose();
      preview.free();
    };
  }, [game, frame]);

  useEffect(() => {
    if (!drawing.current || !stage.game) return;
    const { surface, preview } = drawing.current;
    const device = size === "desktop" ? "keyboard" : "touch";
    const wish = { screen, language, all, device, portrait: width < height };
    const patch = preview.update(stage.game.engine, JSON.stringify(wish));
    if (patch) surface.apply(JSON.parse(patch));
    // Each change draws all anew, which must not start every animation again.
    surface.shadow.firstElementChild?.classList.add("calm");
    for (const [element, at] of placed(surface)) {
      element.toggleAttribute("data-chosen", at === pointerOf(place));
    }
  });

  const choose = ({ clientX: x, clientY: y }: MouseEvent) => {
    const isUnder = ([element]: [Element, string]) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return left <= x && x <= right && top <= y && y <= bottom && !element.matches(".glow, .ring");
    };
    const [, at = ""] =
      (drawing.current && placed(drawing.current.surface).findLast(isUnder)) ?? [];
    state.setState({ place: at.match(/\d+/g)?.map(Number) ?? [] });
  };

  const languages = new Map(tablesOf(game).map((table) => [table.language, table.name]));
  return (
    <div className="screens-preview">
      <Toolbar>
        <Segmented
          label="Size"
          value={size}
          options={SIZES}
          onChange={(it) => wishes.setState({ size: it })}
        />
        <IconButton
          icon={Eye}
          label="Show what conditions hide"
          pressed={all}
          onClick={() => wishes.setState({ all: !all })}
        />
        <Spacer />
        {languages.size > 1 && (
          <Select
            label="Language"
            value={languages.has(language) ? language : [...languages.keys()][0]}
            options={[...languages].map(([value, label]) => ({ value, label }))}
            onChange={(it) => wishes.setState({ language: it })}
          />
        )}
      </Toolbar>
      <div ref={room} className="screens-room">
        {/* biome-ignore lint/a11y: the tree chooses elements by keyboard */}
        <div
          ref={frame}
          className="screens-frame"
          style={{ width, height, scale: `${scale}` }}
          onClick={choose}
        />
      </div>
    </div>
  );
}

/** The elements that are drawn, each with its place in the file. */
function placed(surface: Surface): [Element, string][] {
  return [...surface.shadow.querySelectorAll("*")].flatMap((element): [Element, string][] => {
    const shown = surface.find(element);
    return shown?.element === element && shown.look.at ? [[element, shown.look.at]] : [];
  });
}
