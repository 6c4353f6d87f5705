// What every page does.

import "./calendar.js";
import "./downloads.js";
import "./drafts.js";
import "./extras.js";
import "./forms.js";
import "./requests.js";
import "./times.js";
