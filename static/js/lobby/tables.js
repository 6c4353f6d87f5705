import { connect } from "../connection.js";
import { pressEnded, swap } from "../swap.js";

connect(document.getElementById("lobby-socket"), {
  async onFrame(html) {
    await pressEnded();
    swap(html);
  },
});
