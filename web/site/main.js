// What the static site adds to the board: it installs the service worker, and offers each update.

import { createButton } from "../drawing/dom.js";
import { showBanner } from "./banner.js";
import { VERSION } from "./build.js";
import { engineStarted } from "./worker-transport.js";

function offerUpdate() {
  if (document.querySelector("#banners .update")) return;
  const reloadButton = createButton({ class: "primary" }, () => location.reload(), "Reload");
  const dismissButton = createButton({ "aria-label": "Later" }, () => banner.remove(), "×");
  const banner = showBanner("update", "A new version is ready.", reloadButton, dismissButton);
}

// Without HTTPS there is no service worker, and the site works only online.
if ("serviceWorker" in navigator) {
  navigator.serviceWorker.onmessage = ({ data: version }) => {
    if (version !== VERSION) offerUpdate();
  };
  // Installing needs the module too, which by then is in the cache. If installing fails, the next visit tries again.
  engineStarted.then(() => navigator.serviceWorker.register("service-worker.js")).catch(() => {});
}
