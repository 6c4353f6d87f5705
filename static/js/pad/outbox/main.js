// On every page: forgets the pads of whoever has signed out, and sends the results that wait.
import { forgetAllBut } from "./kept.js";
import { flush, unsent } from "./sending.js";

const { account = "", offlineCopy } = document.body.dataset;
// A page out of a cache cannot tell who is signed in now.
const isFresh = offlineCopy === undefined && performance.getEntriesByType("navigation")[0]?.type !== "back_forward";

if (isFresh) forgetAllBut(account);
if (unsent().some((result) => !isFresh || result.state === "waiting" || result.account === account)) flush();
addEventListener("online", () => flush());
document.addEventListener("visibilitychange", () => document.hidden || flush());
