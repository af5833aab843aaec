// What the panel hears and meters: the game in Play, and a booth of its own for auditions. The booth
// is an engine with no level and no scripts, so it sounds exactly as a game does.

import { createStore } from "zustand";
import { Engine, Mixer } from "../../../../runtime/generated/trefoil_wasm.js";
import { Player } from "../../../../runtime/src/audio/player.js";
import { logProblem, play, report, stage } from "../../api/index.js";
import { files } from "./files.js";

/** `Mixer::status` in crates/audio, with each bus's peak. */
export interface Status {
  voices: number;
  sounding: string[];
  buses: { name: string; index: number; duck: number; peak: number }[];
  piece: string;
  /** Since the piece began. */
  beats: number;
  layers: string[];
}

/** `lanes` in crates/audio: a layer's notes, as their beat, length, MIDI note and volume. */
export interface Lane {
  beats: number;
  notes: [beat: number, beats: number, note: number, volume: number][];
}

/** Choices that change what is heard here, and nothing in the project. */
export interface Listening {
  buses: Record<string, { isMuted?: boolean; isSolo?: boolean; volume?: number }>;
  /** The piece that the booth plays, and the layers that it leaves out. */
  piece?: string;
  resting: readonly string[];
  port?: MIDIOutput;
}

export const SILENCE: Status = {
  voices: 0,
  sounding: [],
  buses: [],
  piece: "",
  beats: 0,
  layers: [],
};
/** The booth runs on for this long after its last voice, so that the meters fall. */
const LINGER_MS = 1500;
const METER_MS = 33;
/** The share of its height that a meter keeps in that time. */
const METER_FALL = 0.78;
const TICK_OVER = -1;

export const listening = createStore<Listening>(() => ({ buses: {}, resting: [] }));
export const status = createStore<Status>(() => SILENCE);

let booth: { engine: Engine; player: Player; madeOf: string } | undefined;
/** The sound of the game in Play, and which port each player has been given. */
let playing: Player | undefined;
const ports = new WeakMap<Player, MIDIOutput | undefined>();
let metered = 0;
let isAwake = false;
let awakeUntil = 0;
let isOpen = false;

/** Gives each game in Play the mutes, solos and MIDI port that were chosen, panel or no panel. */
export function followPlay(): void {
  const look = () => {
    const sound = stage.game?.companions?.sound;
    const now = sound instanceof Player ? sound : undefined;
    if (now === playing) return;
    playing = now;
    listening.setState({ piece: undefined });
  };
  play.state.subscribe(look);
  listening.subscribe(applyChoices);
  files.subscribe(() => {
    if (booth) openBooth();
    applyChoices();
  });
}

/** For as long as the panel can be seen. Returns the function that ends it. */
export function openDesk(): () => void {
  isOpen = true;
  wake();
  return () => {
    isOpen = false;
    listening.setState({ piece: undefined });
    closeBooth();
  };
}

export function audition(sound: string): void {
  openBooth()?.player.play(sound);
  applyChoices();
}

export function lanesOf(piece: string): Lane[] {
  const engine = openBooth()?.engine;
  return engine ? (JSON.parse(Mixer.lanes(engine, piece)) as Lane[]) : [];
}

export function monitor(bus: string, change: Listening["buses"][string]): void {
  listening.setState(({ buses }) => ({ buses: { ...buses, [bus]: { ...buses[bus], ...change } } }));
}

function openBooth(): typeof booth {
  const all = files.getState();
  if (!all) return undefined;
  const madeOf = JSON.stringify([all.sounds, all.scripts]);
  if (booth?.madeOf !== madeOf) {
    closeBooth();
    const engine = new Engine(JSON.stringify({ sounds: all.sounds, scripts: all.scripts }), 0n);
    const fileUrl = (hash: string) => `cooked/${hash}.bin`;
    booth = { engine, player: new Player({ engine, fileUrl, onProblem: logProblem }), madeOf };
    Mixer.rehearse(engine, "play", "{}");
  }
  // With no game, a control would stay at one end of its range, which may be silence.
  const plain = Object.entries(all.definitions).map(([path, { controls: _, ...rest }]) => [
    path,
    rest,
  ]);
  booth.engine.redefine(JSON.stringify(Object.fromEntries(plain)));
  return booth;
}

function closeBooth(): void {
  booth?.player.dispose();
  booth?.engine.free();
  booth = undefined;
}

function applyChoices(): void {
  const { buses, piece, resting, port } = listening.getState();
  const isThere = piece !== undefined && files.getState()?.definitions[`audio/${piece}.music.json`];
  if (isThere) openBooth();
  if (booth) {
    const { engine } = booth;
    Mixer.rehearse(engine, "play", JSON.stringify({ piece: isThere ? piece : "" }));
    for (const { name } of (isThere ? (isThere.layers ?? []) : []) as { name: string }[]) {
      const order = { layer: name, on: !resting.includes(name) };
      Mixer.rehearse(engine, "setLayer", JSON.stringify(order));
    }
    // It takes in the files before it is told of their buses.
    booth.player.afterFrame(0);
  }
  // A game that has just stopped has no mixer left to tell.
  if (playing !== stage.game?.companions?.sound) playing = undefined;
  for (const player of [playing, booth?.player]) {
    if (!player) continue;
    for (const [name, { isMuted = false, isSolo = false, volume }] of Object.entries(buses)) {
      player.mixer.monitor(name, isMuted, isSolo, volume);
    }
    const own = player === (playing ?? booth?.player) ? port : undefined;
    if (ports.get(player) !== own) player.setMidiOutput(own).catch(report);
    ports.set(player, own);
  }
  wake();
}

function wake(): void {
  awakeUntil = performance.now() + LINGER_MS;
  if (!isOpen || isAwake) return;
  isAwake = true;
  requestAnimationFrame(frame);
}

/** Runs only while there is something to hear, so that an idle editor stays idle. */
function frame(now: number, before?: number): void {
  if (booth) {
    const [{ engine, player }, seconds] = [booth, before ? (now - before) / 1000 : 0];
    for (let ticks = engine.advance(seconds); ticks > 0; ticks--) {
      while (engine.resume() !== TICK_OVER);
      player.afterTick();
    }
    player.afterFrame(seconds);
  }
  if (now - metered >= METER_MS) {
    metered = now;
    const next = measure();
    if (playing || next.voices > 0 || next.piece) awakeUntil = now + LINGER_MS;
    if (JSON.stringify(next) !== JSON.stringify(status.getState())) status.setState(next, true);
  }
  isAwake = isOpen && now <= awakeUntil;
  if (isAwake) requestAnimationFrame((next) => frame(next, now));
  else status.setState(SILENCE, true);
}

/** The game's status, unless the booth has something to say. */
function measure(): Status {
  const read = (player?: Player, engine?: Engine): Status | undefined => {
    if (!player || !engine) return undefined;
    const found = JSON.parse(player.mixer.status(engine)) as Status;
    for (const bus of found.buses) {
      const before = status.getState().buses.find(({ name }) => name === bus.name)?.peak ?? 0;
      const peak = Math.max(player.output?.peak(bus.index) ?? 0, before * METER_FALL);
      bus.peak = peak < 1e-4 ? 0 : peak;
    }
    return found;
  };
  const own = read(booth?.player, booth?.engine);
  const game = playing === stage.game?.companions?.sound ? playing : undefined;
  return (own?.voices || own?.piece ? own : (read(game, stage.game?.engine) ?? own)) ?? SILENCE;
}
