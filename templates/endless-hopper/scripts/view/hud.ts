// The score, the buttons of the powers, and the cards at the start and the end: plain HTML.

import { defineView } from "trefoil/view";
import { MAX_CHARGES, POWER_NAMES, POWERS } from "../rules.ts";
import { Best, Powers, PowerWanted, Run } from "../state.ts";
import { STYLE } from "./hud-style.ts";

const ICONS = {
  slow: "M6 3h12M6 21h12M7 3c0 6 10 12 10 18M17 3c0 6-10 12-10 18",
  freeze: "M12 2v20M3.3 7l17.4 10M3.3 17L20.7 7M9 3.5l3 2.5 3-2.5M9 20.5l3-2.5 3 2.5",
  rewind: "M11 6l-8 6 8 6zM21 6l-8 6 8 6z",
};
const VERDICTS = {
  car: "Flattened!",
  train: "Right on schedule!",
  water: "Tin doesn't float!",
  current: "Swept away!",
  dawdling: "Time's up!",
};

const buttons = POWER_NAMES.map(
  (power, at) => `
    <button id="${power}" style="--color: ${POWERS[power].color}" tabindex="-1">
      <kbd>${at + 1}</kbd>
      <svg viewBox="0 0 24 24"><path d="${ICONS[power]}" /></svg>
      <span class="charges">${"<i></i>".repeat(MAX_CHARGES)}</span>
      <span class="name">${power}</span>
    </button>`,
);

const PAGE = `
  <style>${STYLE}</style>
  <main id="screen">
    <div id="glow"></div>
    <header><div id="score"></div><div id="best"></div></header>
    <div id="hurry">Keep hopping!</div>
    <section id="title"><h1>Tock</h1><p>the clockwork rabbit</p></section>
    <section id="help">
      <b><span class="keys">Press ↑ to hop</span><span class="touch">Tap to hop</span></b>
      <p>
        <span class="keys">Arrows or WASD steer. 1, 2 and 3 bend time.</span>
        <span class="touch">Swipe to steer. The buttons bend time.</span>
        <br />A spare rewind saves your life.
      </p>
    </section>
    <section id="over">
      <h2 id="verdict"></h2><div id="total"></div><p id="sum"></p><p id="record"></p>
      <b><span class="keys">Space to go again</span><span class="touch">Tap to go again</span></b>
    </section>
    <nav>${buttons.join("")}</nav>
  </main>`;

defineView({
  id: "hud",
  setup({ onFrame, overlay, send, world }) {
    // A shadow root keeps these styles and ids apart from the page's.
    const host = overlay.appendChild(document.createElement("div"));
    const page = host.attachShadow({ mode: "open" });
    page.innerHTML = PAGE;
    const part = (id: string) => page.getElementById(id) as HTMLElement;
    const write = (id: string, text: string) => {
      const isNew = part(id).textContent !== text;
      if (isNew) part(id).textContent = text;
      return isNew;
    };
    for (const power of POWER_NAMES) {
      part(power).addEventListener("pointerdown", () => send(PowerWanted, { power }));
    }

    onFrame(() => {
      const [run, powers, best] = [
        world.resource(Run),
        world.resource(Powers),
        world.resource(Best),
      ];
      const isLate = run.phase === "playing" && run.danger > 0.55;
      const glow = powers.active === "none" ? "transparent" : POWERS[powers.active].color;
      part("screen").className = `${best.runs === 0 ? "title" : run.phase} ${isLate ? "late" : ""}`;
      part("glow").style.color = isLate ? "#ff3b4e" : glow;

      if (write("score", `${run.score}`)) part("score").animate({ scale: [1.2, 1] }, 140);
      write("best", best.score > 0 ? `Best ${best.score}` : "");
      write("verdict", VERDICTS[run.mishap]);
      write("total", `${run.score}`);
      write(
        "sum",
        `${run.distance} m · ${run.carrots} ${run.carrots === 1 ? "carrot" : "carrots"}`,
      );
      write("record", run.isRecord ? "New best! Now race your ghost." : `Best ${best.score}`);

      for (const power of POWER_NAMES) {
        const left = powers.active === power ? powers.secondsLeft / POWERS[power].seconds : 0;
        part(power).dataset.charges = `${powers[power]}`;
        part(power).classList.toggle("active", left > 0);
        part(power).style.setProperty("--left", `${left}turn`);
      }
    });
  },
});
