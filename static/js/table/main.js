// The live table. The server decides and draws everything; these modules show it in order and send taps back.

import { connect } from "../connection.js";
import { room, table } from "./dom.js";
import { latestPly, onShown, receive } from "./frames.js";
import * as attention from "./attention.js";
import * as clock from "./clock.js";
import * as deal from "./deal.js";
import * as dialogs from "./dialogs.js";
import * as drag from "./drag.js";
import * as fit from "./fit.js";
import * as flipping from "./flipping.js";
import * as hand from "./hand.js";
import * as invited from "./invited.js";
import * as onward from "./onward.js";
import * as otherRules from "./other-rules.js";
import * as phrases from "./phrases.js";
import * as roomClasses from "./room.js";
import * as roundPanel from "./round-panel.js";
import * as search from "./search.js";
import * as seed from "./seed.js";
import * as since from "./since.js";
import * as suggestion from "./suggestion.js";
import * as terms from "./terms.js";
import * as tips from "./tips.js";
import * as wait from "./wait.js";
import * as wake from "./wake.js";
import "../share.js";

const connection = connect(room, {
  onFrame: receive,
  mayRest: () => table().dataset.status !== "playing" || room.dataset.pace === "0",
  onHeartbeat(ply) {
    if (ply > latestPly()) connection.reconnect();
  },
});

// `fit` measures the page, so it follows the parts that change the layout.
const parts = [roomClasses, terms, seed, onward, search, hand, drag, flipping, clock, dialogs, roundPanel, phrases, attention, invited, otherRules, since, suggestion, tips, deal, wait, fit, wake];
for (const part of parts) {
  part.start?.(connection);
  if (part.shown) onShown(part.shown);
}
