// Keeps a page's socket alive. htmx's extension opens it, but reconnects only after some kinds of close, waits up
// to a minute between tries and cannot tell a silent socket from a dead one; so reconnecting is done here.


const SILENCE_MS = 25_000;
const OPENING_MS = 15_000;
const ANSWER_MS = 5_000;
const OFFLINE_RETRY_MS = 10_000;
const BANNER_DELAY_MS = 600;
const SIGNED_OUT = 4401;
const REFUSED = 4403;
const TOO_MANY = 4429;
const UNAVAILABLE = 4503;
// The longest wait between tries: short when the server is away, longer when it is there but too busy.
const LONGEST_RETRY_MS = 3_000;
const LONGEST_BUSY_RETRY_MS = 10_000;

/** A feature's script cancels "socket:frame" to take a frame, and "socket:hidden" to close a hidden page's socket. */
const isClaimed = (name, detail) => !document.dispatchEvent(new CustomEvent(name, { detail, cancelable: true }));

/** A page whose socket `isOptional` works without it, so it says nothing when that fails. */
export function connect(element, { onFrame, onHeartbeat = () => {}, isOptional = false, mayRest = () => true }) {
  const banner = document.getElementById("offline");
  let socket, wrapper, watchdog, retry, bannerTimer, unanswered;
  let failures = 0;

  function watch(milliseconds) {
    clearTimeout(watchdog);
    watchdog = setTimeout(onSilence, milliseconds);
  }

  function onSilence() {
    if (unanswered?.isRepeat && element.hasAttribute("data-connected")) {
      unanswered.onGivenUp();
      unanswered = null;
    }
    lost(backoff(LONGEST_BUSY_RETRY_MS));
  }

  /** Doubles with each failure. It is random, so that a crowd that was cut off together does not return together. */
  function backoff(longest) {
    return Math.min(longest, 250 * 2 ** failures++) * (0.5 + Math.random() / 2);
  }

  function abandon() {
    socket.onclose = socket.onerror = null;
    socket.close();
  }

  function reconnect() {
    clearTimeout(retry);
    // Until the first socket has opened or closed, htmx has not handed over its controls.
    if (!wrapper) return socket?.close();
    abandon();
    wrapper.reconnect();
  }

  function lost(delay) {
    clearTimeout(watchdog);
    clearTimeout(retry);
    element.toggleAttribute("data-connected", false);
    if (!isOptional) bannerTimer ??= setTimeout(() => (banner.hidden = false), BANNER_DELAY_MS);
    retry = setTimeout(reconnect, delay);
  }

  /** Until the page is looked at again. */
  function rest() {
    clearTimeout(watchdog);
    clearTimeout(retry);
    if (wrapper) abandon();
  }

  function heard() {
    failures = 0;
    element.toggleAttribute("data-connected", true);
    clearTimeout(bannerTimer);
    bannerTimer = undefined;
    banner.hidden = true;
    watch(unanswered ? ANSWER_MS : SILENCE_MS);
  }

  htmx.config.wsReconnectDelay = () => 2 ** 31 - 1;
  htmx.createWebSocket = (address) => {
    watch(OPENING_MS);
    return (socket = new WebSocket(address));
  };

  element.addEventListener("htmx:wsOpen", ({ detail }) => {
    wrapper = detail.socketWrapper;
    if (unanswered) unanswered.isRepeat = send(unanswered.message);
  });
  element.addEventListener("htmx:wsClose", ({ detail }) => {
    wrapper = detail.socketWrapper;
    const { code } = detail.event;
    if (code === SIGNED_OUT || code === REFUSED) return isOptional ? rest() : location.reload();
    if (code === UNAVAILABLE) failures = Math.max(failures, 3);
    lost(code === TOO_MANY ? 10_000 : backoff(code === UNAVAILABLE ? LONGEST_BUSY_RETRY_MS : LONGEST_RETRY_MS));
  });
  element.addEventListener("htmx:wsBeforeMessage", (event) => {
    event.preventDefault();
    const isAside = isClaimed("socket:frame", event.detail.message);
    const beat = event.detail.message.match(/^<i data-heartbeat="(\d+)"/);
    // A line may work one way only, so other frames do not put off the wait for an answer.
    if (!unanswered || !element.hasAttribute("data-connected")) heard();
    if (beat) onHeartbeat(Number(beat[1]));
    else if (!isAside) onFrame(event.detail.message);
  });

  // Only the events are believed. navigator.onLine is false with no Wi-Fi even when the server is on this machine.
  addEventListener("offline", () => {
    if (wrapper) abandon();
    lost(OFFLINE_RETRY_MS);
  });
  addEventListener("online", reconnect);
  addEventListener("pageshow", (event) => event.persisted && reconnect());
  // A phone that slept may hold a socket that looks open and is not.
  let hiddenAt = 0;
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) {
      hiddenAt = Date.now();
      if (isClaimed("socket:hidden") && mayRest() && !unanswered) rest();
    } else if (socket?.readyState !== WebSocket.OPEN || Date.now() - hiddenAt > SILENCE_MS) reconnect();
  });

  function send(message) {
    const isOpen = socket?.readyState === WebSocket.OPEN;
    if (isOpen) socket.send(JSON.stringify(message));
    return isOpen;
  }

  return {
    reconnect,
    send,
    /** Sent again over each new socket until it is `answered`, or a socket that works leaves the repeat unanswered too.
        A move carries its ply, so it is never played twice. */
    sendSurely(message, onGivenUp) {
      unanswered = { message, onGivenUp };
      if (send(message)) watch(ANSWER_MS);
    },
    answered() {
      unanswered = null;
      if (element.hasAttribute("data-connected")) heard();
    },
  };
}
