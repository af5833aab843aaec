// How screens look. The theme arrives as custom properties, and all lengths follow the picture's size.

export const STYLE = /* css */ `
:host { all: initial; position: absolute; contain: strict; container-type: size; pointer-events: none; }
* { --size: 1; --look: 1; box-sizing: border-box; margin: 0; min-width: 0;
  font: inherit; font-size: calc(1em * var(--size) * var(--look)); }
[hidden], .text:empty, .label:empty, .image:empty, .list:empty:not([style*="width"]) { display: none !important; }
.root, .screen, .plates { position: absolute; inset: 0; }
.root {
  --soft: color-mix(in srgb, currentColor 9%, transparent);
  --round: calc(var(--radius) * 1em);
  font: var(--weight) calc(clamp(15px, 2.5cqmin, 30px) * var(--scale)) / 1.3 var(--font);
  font-variant-numeric: tabular-nums; color: var(--text); text-align: center;
  -webkit-user-select: none; user-select: none; -webkit-tap-highlight-color: transparent;
}
.screen { border: solid transparent; border-width: max(1em, env(safe-area-inset-top)) max(1em, env(safe-area-inset-right))
  max(1em, env(safe-area-inset-bottom)) max(1em, env(safe-area-inset-left)); }
.menu { pointer-events: auto; outline: 0; background: color-mix(in srgb, var(--ink) var(--dim), transparent); }
.plate { position: absolute; left: 0; top: 0; width: max-content; max-width: 20em; transform: translate(-50%, -100%); }
.root > .plate { left: 50%; top: 50%; }

.column, .row, .panel, .list, .plate { display: flex; flex-direction: column; gap: 0.5em; }
.column, .row, .panel, .list, .button { position: relative; }
.row { flex-direction: row; align-items: center; }
.plate { align-items: center; gap: 0.25em; }
.item { display: contents; }
.root .anchored { position: absolute; inset: 0; width: max-content; height: fit-content; margin: var(--wide); }
.screen > .anchored { max-width: 100%; }
.portrait .anchored { margin: var(--upright); }
.screen > .column.grow { width: auto; height: auto; margin: 0; padding: clamp(0.3em, 10cqh - 2em, 1.5em) 0.5em 0.5em;
  overflow: hidden auto; scrollbar-width: thin; }
.screen > .column.grow > * { flex-shrink: 0; max-width: 100%; }
.portrait .menu:not([hidden]):has(> .panel) ~ .screen > #toasts { margin-block: auto 0; translate: none !important; }
.column[style*="background"], .row[style*="background"]:not(.pill), .list[style*="background"] { padding: 0.6em 0.9em; border-radius: var(--round); }
.panel {
  gap: 0.6em; max-height: 100%; padding: 1.3em 1.4em; overflow: hidden auto; scrollbar-width: thin;
  border-radius: calc(var(--round) * 1.7); background: var(--panel); color: var(--panelText);
  box-shadow: inset 0 0 0 1px var(--soft), 0 0.8em 2.6em #0005;
}
.panel > * { flex-shrink: 0; }
.panel .row > .text { text-align: start; }
@container (max-height: 440px) { .panel { padding: 0.8em 1.2em; gap: 0.4em; } }

.text { white-space: pre-wrap; overflow-wrap: anywhere; }
.label { overflow-wrap: break-word; }
.screen:not(.menu) > .corner.text:not([style*="width"]),
.screen:not(.menu) > .corner:not(.panel, [style*="width"]) .text { max-width: max(33cqw, 12em); }
.text:not(.pill, .key, .pill *, .panel *, .button:not(.round) *) { text-shadow: 0 0.05em 0.3em color-mix(in srgb, var(--ink) 70%, transparent); }
.outlined .text:not(.pill, .key, .pill *, .panel *, .button:not(.round) *) {
  -webkit-text-stroke: calc(var(--outline) * (0.6em + 0.4rem)) var(--ink); paint-order: stroke; text-shadow: none; }
.title { --look: 3.4; font-weight: 800; line-height: 1.05; letter-spacing: -0.02em; }
@container (max-height: 440px) { .menu .title { --look: 2.6; } }
.heading { --look: 1.5; font-weight: 800; }
.panel > .heading { margin-bottom: 0.15em; }
.caption { --look: 0.85; opacity: 0.72; }
.pill { padding: 0.45em 1.1em; border-radius: calc(var(--round) * 1.7); background: color-mix(in srgb, var(--ink) 68%, transparent); }
.text.key { min-width: 1.6em; padding: 0.12em 0.4em; border-radius: 0.4em; background: var(--text); color: var(--ink); font-weight: 700; white-space: pre; }

.image, .icons { display: flex; flex: none; justify-content: center; gap: 0.15em; }
svg, img { height: 1.25em; transition: opacity 0.2s; }
svg { width: 1.25em; stroke: currentColor; stroke-width: 2.2; stroke-linecap: round; stroke-linejoin: round; }
.image[style*="width"] > * { width: 100%; height: auto; }
.icons { flex-wrap: wrap; }
.icons, .bar { color: var(--accent); }
.off { opacity: 0.28; color: var(--text); }
.bar:not(.ring) { width: 10em; height: 0.7em; border: 0.12em solid transparent; border-radius: var(--round);
  background: linear-gradient(currentColor 0 0) 0 / var(--fill) no-repeat content-box, color-mix(in srgb, var(--ink) 68%, transparent); }
.panel > .bar { width: auto; }
.bar:dir(rtl) { background-position: 100%; }
.ring { position: absolute; inset: 0; border-radius: 50%; background: conic-gradient(currentColor var(--fill), var(--text) 0);
  mask: radial-gradient(closest-side, #0000 85%, #000 87%); }
.glow { position: fixed; inset: 0; box-shadow: inset 0 0 14cqmin 1cqmin; transition: color 0.25s; }

.button, label { display: flex; align-items: center; gap: 0.5em; min-height: 2.6em; border: 0; border-radius: var(--round);
  pointer-events: auto; cursor: pointer; outline: 0.14em solid transparent; outline-offset: 0.12em; }
.button { justify-content: center; padding: 0.4em 1.1em; background: var(--panel); color: var(--panelText);
  touch-action: manipulation; transition: scale 0.12s, filter 0.12s, opacity 0.15s; }
.screen:not(.menu) .button { touch-action: none; }
.panel .button { background: var(--soft); }
.root .button.primary { background: var(--accent); color: var(--accentText); font-weight: 700; }
.root .button.quiet { --look: 0.85; padding-inline: 0.5em; background: none; color: inherit; opacity: 0.75; outline-offset: -0.14em; }
.button.key { --look: 0.85; min-width: 2.4em; min-height: 2.2em; padding: 0 0.6em; border-radius: 0.5em; box-shadow: inset 0 -0.14em var(--soft); outline-offset: 0; }
.root .button.round { width: max(3.8em, 44px); height: max(3.8em, 44px); padding: 0; gap: 0; border-radius: 50%;
  background: color-mix(in srgb, var(--ink) 80%, transparent); color: var(--text); }
.round > .image:first-child { --look: 1.35; }
.button:enabled:hover { filter: brightness(1.12); }
.button:enabled:active { scale: 0.96; }
.root :disabled { opacity: 0.45; cursor: default; }
.root:not(.touch) :is(.button:focus, label:focus-within) { outline-color: var(--accent); }
.root:not(.touch) .button.quiet:focus { opacity: 1; }
.rebinding .menu * { pointer-events: none; }

label { justify-content: space-between; gap: 1em; padding: 0 0.6em; text-align: start; outline-offset: -0.14em; }
input, select { flex: none; width: 50%; border: 0; outline: 0; color: inherit; cursor: inherit; }
.label:empty + * { width: 100%; }
select, .input > input { padding: 0.35em 0.6em; border-radius: calc(var(--round) * 0.7); background: var(--soft); }
.input { flex-wrap: wrap; gap: 0.2em 1em; padding-block: 0.3em; }
:is(.input, .choice):not(.panel *) { background: var(--panel); color: var(--panelText); }
.input > input { flex: auto; width: 12em; font-size: max(1em, 16px); cursor: text; -webkit-user-select: text; user-select: text; }
option { background: var(--panel); color: var(--panelText); }
.slider > input, .toggle > input { --track: color-mix(in srgb, currentColor 22%, transparent); appearance: none; border-radius: 1em; }
.slider > input { height: 2.2em; background: linear-gradient(var(--accent) 0 0) 0 / var(--fill) 0.35em no-repeat, linear-gradient(var(--track) 0 0) 0 / 100% 0.35em no-repeat; border-radius: 0; }
.slider > input:dir(rtl) { background-position: 100%; }
::-webkit-slider-thumb { appearance: none; width: 1.1em; height: 1.1em; border-radius: 50%; background: currentColor; }
::-moz-range-thumb { width: 1.1em; height: 1.1em; border: 0; border-radius: 50%; background: currentColor; }
.toggle > input { width: 2.6em; height: 1.5em; transition: background 0.15s;
  background: radial-gradient(closest-side, currentColor 72%, #0000 78%) 0 / 1.5em no-repeat var(--track); }
.toggle > :checked { background-color: var(--accent); background-position: 100%; }

.base, .knob { border-radius: 50%; transition: translate 0.15s, opacity 0.15s; }
.base { display: grid; place-items: center; width: 112px; height: 112px; opacity: 0.55;
  background: color-mix(in srgb, var(--ink) 30%, transparent); box-shadow: inset 0 0 0 2px color-mix(in srgb, var(--text) 55%, transparent); }
.knob { width: 50px; height: 50px; background: var(--text); box-shadow: 0 2px 8px #0005; }
.held * { opacity: 0.9; transition: none; }

.appear, .menu > .panel { animation: appear 0.22s cubic-bezier(0.3, 1.4, 0.6, 1); }
.beat { animation: beat 0.6s infinite alternate; }
@keyframes appear { from { opacity: 0; scale: 0.92; } }
@keyframes beat { to { scale: 1.06; } }
.calm * { animation: none !important; transition: none !important; }
`;
