// While the analysis runs, a socket tells how far it has got. When it stops, stepping.js fetches what it found.

// The server speaks every 3 seconds.
const SILENCE_MS = 10_000;
const LONGEST_RETRY_MS = 10_000;
const REFUSED = 4403;

const panel = () => document.getElementById("analysis");
let socket = null;
let timer = null;
let failures = 0;

function showProgress(done) {
  const bar = panel().querySelector("progress");
  const words = document.getElementById("analysis-progress");
  const share = document.getElementById("verdict-progress");
  if (bar) bar.value = done;
  if (words) words.textContent = words.dataset.words.replace("#", done);
  if (share) share.textContent = `${Math.round((100 * done) / Number(panel().dataset.moves))}%`;
}

function hangUp() {
  clearTimeout(timer);
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = timer = null;
}

/** It goes on for as long as the panel waits, so a fetch of the findings that fails is made again too. */
function retry() {
  hangUp();
  timer = setTimeout(listen, Math.min(LONGEST_RETRY_MS, 1000 * 2 ** failures++) * (0.5 + Math.random() / 2));
}

function listen() {
  hangUp();
  const { waits, address } = panel().dataset;
  if (!waits) return;
  // Where no socket gets through, the page still finishes.
  if (failures > 1) htmx.ajax("GET", address, { source: panel() }).catch(() => {});
  socket = new WebSocket(location.origin.replace("http", "ws") + waits);
  timer = setTimeout(retry, SILENCE_MS);
  socket.onclose = ({ code }) => (code === REFUSED ? location.reload() : retry());
  socket.onmessage = ({ data }) => {
    // A refusal comes as a notice, in HTML.
    if (!data.startsWith("{")) return;
    const { done, running } = JSON.parse(data);
    if (!running) {
      retry();
      return document.dispatchEvent(new Event("review:analysed"));
    }
    failures = 0;
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE_MS);
    showProgress(done);
  };
}

document.addEventListener("htmx:afterSettle", () => {
  if (panel().dataset.waits) return timer || listen();
  hangUp();
  failures = 0;
});
addEventListener("online", listen);
addEventListener("pageshow", (event) => event.persisted && listen());
listen();
