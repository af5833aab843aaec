// What index.html shows beside the picture. A game's text is only ever set as text.

import { type Problem, placeOf } from "../problem.js";

/** More than this many at once are counted, not listed. */
const MOST_LISTED = 20;

export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no #${id}.`);
  return found;
}

/** A line of text that is hidden while it is empty. */
export class Line {
  private readonly node: HTMLElement;
  private shown = "";

  constructor(id: string) {
    this.node = element(id, HTMLElement);
  }

  show(text: string): void {
    if (text === this.shown) return;
    this.shown = text;
    this.node.textContent = text;
  }
}

export class LoadingBar {
  private readonly cover = element("loading", HTMLElement);
  private readonly bar = element("progress", HTMLProgressElement);

  /** `fraction` is from 0 to 1. */
  show(fraction: number): void {
    this.bar.value = fraction;
  }

  hide(): void {
    if (!this.cover.hidden) this.cover.hidden = true;
  }
}

/** The problems of the last build, of the game that is running, and of its views. */
export class Overlay {
  private readonly panel = element("problems", HTMLElement);
  private readonly title = element("problems-title", HTMLElement);
  private readonly list = element("problems-list", HTMLElement);
  private built: Problem[] = [];
  private running: Problem[] = [];
  private viewing: Problem[] = [];

  constructor() {
    element("problems-close", HTMLButtonElement).addEventListener("click", () => {
      this.panel.hidden = true;
    });
  }

  get problems(): Problem[] {
    return [...this.built, ...this.running, ...this.viewing];
  }

  setBuilt(problems: Problem[]): void {
    this.built = problems;
    this.render();
  }

  addRunning(problem: Problem): void {
    this.running.push(problem);
    this.render();
  }

  clearRunning(): void {
    this.running = [];
    this.render();
  }

  addViewing(problem: Problem): void {
    this.viewing.push(problem);
    this.render();
  }

  clearViewing(): void {
    this.viewing = [];
    this.render();
  }

  private render(): void {
    const { problems } = this;
    this.panel.hidden = problems.length === 0;
    this.title.textContent = problems.length === 1 ? "1 problem" : `${problems.length} problems`;
    this.list.replaceChildren(...problems.slice(0, MOST_LISTED).map(item));
  }
}

function item(problem: Problem): HTMLElement {
  const node = document.createElement("li");
  node.className = problem.severity;
  const place = `${problem.code} ${placeOf(problem)}`.trim();
  for (const [name, text] of Object.entries({
    place,
    cause: problem.cause,
    remedy: problem.remedy,
  })) {
    const part = node.appendChild(document.createElement("p"));
    part.className = name;
    part.textContent = text;
  }
  return node;
}
