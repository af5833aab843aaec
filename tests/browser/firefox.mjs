// Finds a Firefox, and opens a page in it with a fresh profile that keeps off the network.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { makeProject } from "./harness.mjs";

const PREFERENCES = {
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.aboutwelcome.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.region.network.url": "",
  "browser.safebrowsing.downloads.enabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  // No name is looked up, so whatever these miss reaches no host either.
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "toolkit.telemetry.enabled": false,
  // A machine with no graphics card draws in software.
  "webgl.force-enabled": true,
};

function onPath(...names) {
  const ending = process.platform === "win32" ? ".exe" : "";
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((it) => join(it, name + ending))).find(existsSync);
}

const program = process.env.TREFOIL_FIREFOX ?? onPath("firefox-esr", "firefox");
/** On Linux, even a headless Firefox gets its WebGL from an X server. */
const needsDisplay = process.platform === "linux";

/** Why Firefox cannot be tested here, if it cannot. */
export const noFirefox =
  (!program && "there is no Firefox: install one, or set TREFOIL_FIREFOX") ||
  (needsDisplay && !onPath("Xvfb") && "Firefox needs Xvfb and Mesa for WebGL2");

/** Shows `url` until the test `t` ends. The promise rejects if the browser ends before that. */
export async function openInFirefox(t, url) {
  const line = (entry) => `user_pref(${JSON.stringify(entry).slice(1, -1)});\n`;
  const profile = makeProject({ "user.js": Object.entries(PREFERENCES).map(line).join("") });
  const env = { ...process.env, HOME: profile, MOZ_CRASHREPORTER_DISABLE: "1" };
  const endings = [];
  t.after(async () => {
    for (const end of endings.reverse()) await end();
  });
  const start = (command, args) => {
    const child = spawn(command, args, { env, stdio: ["ignore", "pipe", "pipe"] });
    let complaints = "";
    child.stderr.setEncoding("utf8").on("data", (text) => {
      complaints += text;
    });
    const exit = once(child, "exit");
    endings.push(() => child.kill() && exit);
    const failure = exit.then(() => Promise.reject(new Error(`${command} ended:\n${complaints}`)));
    return { output: child.stdout, failure };
  };

  if (needsDisplay) {
    // It picks a free display, and prints its number once it is ready.
    const { output, failure } = start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"]);
    env.DISPLAY = `:${`${await Promise.race([once(output, "data"), failure])}`.trim()}`;
  }
  const { output, failure } = start(program, [
    "--headless",
    "--no-remote",
    "--profile",
    profile,
    url,
  ]);
  output.resume();
  return failure;
}
