// Says so if one of the page's own scripts or style sheets cannot be downloaded. It has to run before them, and
// without them, so it is a classic script that imports nothing.

addEventListener(
  "error",
  async ({ target }) => {
    const isStyleSheet = target instanceof HTMLLinkElement && target.rel === "stylesheet";
    if (!isStyleSheet && !(target instanceof HTMLScriptElement)) return;
    if (document.readyState === "loading") await new Promise((parsed) => addEventListener("DOMContentLoaded", parsed));
    if (document.getElementById("load-failure")) return;

    const dialog = Object.assign(document.createElement("dialog"), { id: "load-failure" });
    const text = document.createElement("p");
    text.textContent = "Sowflip could not be downloaded. Check your connection.";
    const button = Object.assign(document.createElement("button"), { className: "primary", textContent: "Try again" });
    button.onclick = () => location.reload();
    dialog.append(text, button);
    document.body.append(dialog);
    dialog.showModal();
  },
  // An element's `error` event does not bubble.
  { capture: true },
);
