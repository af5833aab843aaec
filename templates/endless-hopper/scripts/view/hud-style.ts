// How the HUD looks. #screen has the run's phase as a class, and the rules below show what fits it.

export const STYLE = /* css */ `
  #screen {
    --ink: #2b2540; --cream: #fff8ea;
    position: fixed; inset: 0; overflow: hidden; pointer-events: none; user-select: none;
    -webkit-user-select: none; color: var(--cream); text-align: center;
    font: 800 clamp(14px, 2.6vmin, 24px) / 1.3 ui-rounded, "Arial Rounded MT Bold", system-ui, sans-serif;
  }
  #screen > * { position: absolute; transition: opacity 0.2s, scale 0.3s cubic-bezier(0.3, 1.7, 0.6, 1); }
  h1, h2, p { margin: 0; }
  header, #title, #hurry { -webkit-text-stroke: 0.22em var(--ink); paint-order: stroke; }
  section, #hurry, nav { left: 50%; translate: -50%; width: max-content; max-width: 92vw; box-sizing: border-box; }
  section, #hurry { opacity: 0; scale: 0.8; }
  .title #title, .title #help, .ready #help, .over #over, .late #hurry { opacity: 1; scale: 1; }
  .title nav, .title #score, .ready nav, .over nav, .over header { opacity: 0; visibility: hidden; }
  .touch { display: none; }
  @media (pointer: coarse) { .touch { display: inline; } .keys, kbd { display: none; } }

  #screen > #glow { inset: 0; opacity: 0.9; box-shadow: inset 0 0 14vmin 1vmin; transition: color 0.25s; }
  header { top: max(0.8em, env(safe-area-inset-top)); left: 1.2em; text-align: left; }
  #score { font-size: 3.6em; line-height: 1; -webkit-text-stroke-width: 0.16em; transform-origin: left; }
  #best { color: #ffc83d; }
  #hurry { top: 18%; font-size: 2em; color: #ffc83d; }

  #title { top: 6%; font-size: 1.4em; }
  h1 { font-size: 4.6em; line-height: 1; color: #ffc83d; rotate: -4deg; -webkit-text-stroke-width: 0.14em; filter: drop-shadow(0 0.06em var(--ink)); }
  #help { bottom: 6%; }
  #help p { margin-top: 0.9em; padding: 0.5em 1.1em; border-radius: 1em; background: #2b2540c0; font-size: 0.9em; font-weight: 600; }
  b {
    display: inline-block; padding: 0.5em 1.3em; border-radius: 2em; font-size: 1.15em; font-weight: 800;
    background: #ff6b4a; color: #fff; box-shadow: 0 0.22em #b83d2a; animation: beat 0.6s infinite alternate;
  }
  @keyframes beat { to { scale: 1.06; } }

  #over { top: 7%; min-width: 17em; padding: 1em 1.6em 1.3em; border-radius: 1.4em; background: var(--cream); color: var(--ink); box-shadow: 0 0.4em #2b254059; }
  #screen.over > #over { transition-delay: 0.35s; }
  #total { font-size: 4em; line-height: 1.05; color: #ff6b4a; }
  #sum { font-weight: 600; opacity: 0.7; }
  #record { margin: 0.2em 0 0.8em; color: #0f8f89; }

  nav { bottom: max(2.1em, env(safe-area-inset-bottom)); display: flex; gap: 1.3em; }
  @media (orientation: landscape) { nav { left: auto; right: 1.6em; translate: none; } }
  button {
    position: relative; width: max(3.8em, 64px); aspect-ratio: 1; padding: 0; border-radius: 50%;
    border: 0.25em solid transparent; font: inherit; color: var(--color); cursor: pointer; outline: none;
    background: linear-gradient(var(--ink) 0 0) padding-box, conic-gradient(var(--color) var(--left), var(--cream) 0) border-box;
    box-shadow: 0 0.25em #2b254059; pointer-events: auto; touch-action: none; transition: scale 0.15s, opacity 0.15s;
    -webkit-tap-highlight-color: transparent;
  }
  button[data-charges="0"] { opacity: 0.5; }
  button.active { opacity: 1; scale: 1.18; }
  svg { width: 48%; margin-bottom: 0.35em; fill: none; stroke: currentColor; stroke-width: 2.4; stroke-linecap: round; stroke-linejoin: round; }
  kbd { position: absolute; top: -0.6em; left: -0.6em; width: 1.6em; border-radius: 0.45em; background: var(--cream); color: var(--ink); font: inherit; font-size: 0.75em; line-height: 1.6; }
  .charges, .name { position: absolute; left: 50%; translate: -50%; }
  .charges { bottom: 14%; display: flex; gap: 0.18em; }
  i { width: 0.42em; height: 0.42em; border-radius: 50%; background: #ffffff38; }
  [data-charges="1"] i:first-child, [data-charges="2"] i:not(:last-child), [data-charges="3"] i { background: currentColor; }
  .name { top: 112%; font-size: 0.8em; color: var(--cream); -webkit-text-stroke: 0.28em var(--ink); paint-order: stroke; }
`;
