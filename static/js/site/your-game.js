// Guesses the player's rules from the time zone, and keeps the front page's buttons in step with its chooser.
// It is no module, so it runs before the body is read: nothing is painted, or can be tapped, with the wrong rules.
// A table saves that request. It runs this from the bundle, and comes with the words for every guess.
(() => {
  const unknown = document.querySelector("meta[name=your-game]");
  const FOR_A_YEAR = `Max-Age=31536000; Path=/; SameSite=Lax${location.protocol === "https:" ? "; Secure" : ""}`;
  const chooser = () => document.getElementById("your-game");
  const choiceIn = ({ elements }) => ({ preset: elements.preset.value, teams: elements.teams.value });

  function setFields({ preset, teams }) {
    for (const field of document.querySelectorAll("[data-game-teams]")) field.remove();
    for (const field of document.querySelectorAll("[data-game-field]")) {
      field.value = preset;
      if (teams === "on") field.insertAdjacentHTML("afterend", '<input type="hidden" name="teams" value="on" data-game-teams>');
    }
  }

  function guess() {
    const preset = JSON.parse(unknown.dataset.zones)[Intl.DateTimeFormat().resolvedOptions().timeZone];
    if (!preset) return;
    const isKept = () => document.cookie.split("; ").includes(`basra_guess=${preset}`);
    const wasKept = isKept();
    document.cookie = `basra_guess=${preset}; ${FOR_A_YEAR}`;
    if (preset === unknown.content) return;
    if (document.body) {
      const words = document.querySelector(`template[data-if-game="${preset}"]`);
      return words && document.getElementById("other-rules").replaceWith(words.content);
    }
    // Its callback runs after each piece of the page is read, and before that is painted.
    const reading = new MutationObserver(() => {
      if (!wasKept && isKept() && document.querySelector("[data-by-game]")) {
        // Only the server can redraw such a part.
        reading.disconnect();
        document.documentElement.style.visibility = "hidden";
        location.reload();
      } else if (!chooser()?.dataset.chosen) {
        if (chooser()?.elements.preset) chooser().elements.preset.value = preset;
        for (const field of document.querySelectorAll("[data-game-field]")) field.value = preset;
      }
    });
    reading.observe(document, { childList: true, subtree: true });
    document.addEventListener("DOMContentLoaded", () => reading.disconnect());
  }

  async function save(form) {
    const choice = choiceIn(form);
    const { player } = form.dataset;
    // Now, so that a tap on Play that overtakes the request still makes a guest with this game.
    if (!player) document.cookie = `basra_game=${choice.preset}${choice.teams === "on" ? ".teams" : ""}; ${FOR_A_YEAR}`;
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? form.elements.csrfmiddlewaretoken.value;
    const request = { method: "POST", headers: { "X-CSRFToken": token }, body: new URLSearchParams({ ...choice, player }), keepalive: true };
    const status = await fetch(form.action, request).then((response) => response.status, () => 0);
    // A later choice may have arrived before this one.
    if (JSON.stringify(choiceIn(form)) !== JSON.stringify(choice)) return save(form);
    if (status === 204 || !player) return;
    const { toast, words } = await import("./toasts.js");
    toast(status === 403 ? words.signedOut : words.unsaved);
  }

  document.addEventListener("change", ({ target: { form } }) => {
    if (!form || form !== chooser()) return;
    form.dataset.chosen = "on";
    setFields(choiceIn(form));
    save(form);
  });

  // For a button that arrived after the choice was made.
  document.addEventListener("submit", () => chooser() && setFields(choiceIn(chooser())), true);

  if (unknown) guess();
})();
