// Loads the page again when the table's terms change, since its bar, menu, tips and invitation were drawn for the old.

import { keepDrafts } from "../site/drafts.js";
import { room, table } from "./dom.js";

let isLoading = false;

export function shown() {
  if (isLoading || !(Number(table().dataset.revision) > Number(room.dataset.revision))) return;
  isLoading = true;
  keepDrafts(true);
  location.reload();
}
