// The table of a lesson or a puzzle. It is the live table's own parts, with the coach in place of the socket.

import * as deal from "../table/deal.js";
import * as dialogs from "../table/dialogs.js";
import * as drag from "../table/drag.js";
import * as fit from "../table/fit.js";
import { onShown } from "../table/frames.js";
import * as hand from "../table/hand.js";
import "../share.js";
import * as coach from "./coach.js";

for (const part of [hand, drag, dialogs, coach, deal, fit]) {
  part.start({ sendSurely: coach.send, answered() {} });
  if (part.shown) onShown(part.shown);
}
