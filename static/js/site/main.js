// What every page does.

import "./drafts.js";
import "./forms.js";
import "./requests.js";
import "./times.js";
