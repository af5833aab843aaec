// Saved games.

import type { Resource } from "./schemas.d.ts";

/** What a slot holds beside the game. */
export interface SaveOptions {
  /** What a list of saves shows for it, of 1,024 bytes at most. */
  readonly label?: string;
  /** Saves these resources and nothing else, whether they persist or not, as for a high score. */
  readonly only?: readonly Resource[];
}

/**
 * Writes and loads saved games. A slot's name is 1 to 64 of `a-z`, `0-9`, `-` and `_`. Storage
 * answers in a later tick, with `GameSaved`, `GameLoaded` or `SaveFailed`, and `SavedGames` lists
 * the slots.
 */
export interface SavesControl {
  /**
   * Saves the game as this tick leaves it, in the slot "main" unless another is named.
   * @example
   * if (time.tick === 10) saves.write("quick", { label: "By the gate" });
   * for (const { slot } of events.read(GameSaved)) console.log(slot); // quick
   */
  write(slot?: string, options?: SaveOptions): void;
  /**
   * Asks for a slot, or else for the whole game that was saved last. Its level starts again, with the
   * save laid over it, and then `LevelLoaded` and `GameLoaded` are heard in one tick.
   * @example
   * const Purse = defineResource("Purse", { coins: i32() }, { persist: true });
   * if (time.tick === 0) world.resource(Purse).coins = 7;
   * if (time.tick === 1) saves.write();
   * if (time.tick === 5) world.resource(Purse).coins = 0;
   * if (time.tick === 6) saves.load();
   * for (const _ of events.read(GameLoaded)) console.log(world.resource(Purse).coins); // 7
   */
  load(slot?: string): void;
  /**
   * Whether a slot holds a save. With no name, whether any holds a whole game.
   * @example
   * if (time.tick === 0) saves.write("quick");
   * if (time.tick === 5) console.log(saves.has("quick"), saves.has("other")); // true false
   */
  has(slot?: string): boolean;
  /**
   * Empties a slot, which is "main" unless another is named.
   * @example
   * if (time.tick === 0) saves.write();
   * if (time.tick === 5) saves.erase();
   * if (time.tick === 10) console.log(saves.has()); // false
   */
  erase(slot?: string): void;
}
