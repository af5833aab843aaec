// Opens and closes screens.

/**
 * The screens of `ui/`, and the ready-made "pause", "settings", "controls" and "credits". They show
 * the game's fields by themselves, so a script only says which are open. A new level or a loaded save
 * leaves the HUDs open, and nothing else.
 */
export interface UiControl {
  /**
   * Opens the screen `ui/NAME.screen.json`, on top of the others. In a browser, the game stands
   * still under a menu unless that has `"pauses": false`.
   * @example
   * if (time.tick === 0) ui.open("credits");
   * if (time.tick === 1) console.log(ui.isOpen("credits")); // true
   * if (time.tick === 2) ui.close("credits");
   */
  open(screen: string): void;
  /** Closes a menu or an overlay, or hides a HUD. One that is closed stays so. */
  close(screen: string): void;
  /** Whether a screen is open, even if a menu covers it. */
  isOpen(screen: string): boolean;
  /**
   * Shows a short message for a few seconds: a key of the string tables, or plain text.
   * @example
   * if (time.tick === 0) ui.toast("The gate is open");
   * for (const { text } of events.read(ShowToast)) console.log(text); // The gate is open
   */
  toast(text: string): void;
}
