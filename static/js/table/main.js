// The live table. The server decides and draws everything; these modules show it in order and send taps back.

import { connect } from "../connection.js";
import { room } from "./dom.js";
import { latestPly, onShown, receive } from "./frames.js";
import * as attention from "./attention.js";
import * as clock from "./clock.js";
import * as flipping from "./flipping.js";
import * as hand from "./hand.js";
import * as panels from "./panels.js";
import * as phrases from "./phrases.js";
import * as roomClasses from "./room.js";
import * as seed from "./seed.js";
import "./share.js";

const connection = connect(room, {
  onFrame: receive,
  onHeartbeat(ply) {
    if (ply > latestPly()) connection.reconnect();
  },
});

for (const part of [roomClasses, seed, hand, flipping, clock, panels, phrases, attention]) {
  part.start?.(connection);
  if (part.shown) onShown(part.shown);
}
