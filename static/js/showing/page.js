// Offers the picture as a file, where the share sheet takes files.

import "../share.js";
import { shareFile } from "../site/downloads.js";

const button = document.getElementById("share-file");
button.hidden = !navigator.canShare?.({ files: [new File([""], "basra.png", { type: "image/png" })] });
button.addEventListener("click", () => shareFile(document.getElementById("save-picture").href));
