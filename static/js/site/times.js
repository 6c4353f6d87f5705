// Rewrites each <time data-shows> in the viewer's own time zone. The server writes them in UTC.

const DATE = { day: "numeric", month: "short", year: "numeric" };
const HOUR = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
const PARTS = {
  month: { month: "long", year: "numeric" },
  date: DATE,
  hour: HOUR,
  time: { ...DATE, ...HOUR },
  start: { weekday: "short", day: "numeric", month: "short", ...HOUR },
};
const locale = document.documentElement.lang === "ar" ? "ar-u-nu-latn-ca-gregory" : "en-GB";

function localise() {
  for (const time of document.querySelectorAll("time[data-shows]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(locale, PARTS[time.dataset.shows]);
    time.removeAttribute("data-shows");
  }
}

document.addEventListener("htmx:load", localise);
localise();
