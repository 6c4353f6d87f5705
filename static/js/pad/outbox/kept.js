// What lets a pad open and send with no line. This folder is apart from the pad's, since every page runs it.
const PLACES = "basra:pad-places";
const RESULTS = "basra:pad-results";
const CHANGED = "pad:changed";

function shelf(key) {
  // Stands in for storage that is off or full, for as long as the page is open.
  let unsaved;
  function all() {
    try {
      return unsaved ?? JSON.parse(localStorage.getItem(key)) ?? {};
    } catch {
      return {};
    }
  }
  function write(items) {
    try {
      if (Object.keys(items).length) localStorage.setItem(key, JSON.stringify(items));
      else localStorage.removeItem(key);
      unsaved = undefined;
    } catch {
      unsaved = items;
    }
    dispatchEvent(new Event(CHANGED));
  }
  function drop(test) {
    const items = Object.entries(all());
    if (items.some(([, item]) => test(item))) write(Object.fromEntries(items.filter(([, item]) => !test(item))));
  }
  return { all, drop, put: (name, item) => write({ ...all(), [name]: item }), isSaved: () => !unsaved };
}

/** What the server last said of each pad, by its address. */
export const places = shelf(PLACES);
/** Each result that Send was tapped for. Its `state` is waiting, held (for its account), refused or sent. */
export const results = shelf(RESULTS);

/** Only a result that has yet to be sent outlasts its sender's session. */
export function forgetAllBut(account) {
  places.drop((place) => place.account !== account);
  results.drop((result) => result.account !== account && result.state === "sent");
}

export function whenChanged(act) {
  addEventListener(CHANGED, act);
  addEventListener("storage", ({ key }) => [PLACES, RESULTS, null].includes(key) && act());
  addEventListener("pageshow", ({ persisted }) => persisted && act());
}
