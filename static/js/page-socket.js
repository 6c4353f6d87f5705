// The socket of a signed-in page that has no other. It brings notices, and perhaps parts of the page.
import { connect } from "./connection.js";

connect(document.getElementById("page-socket"), {
  isOptional: true,
  onFrame: (html) => html.includes("data-refresh") && htmx.trigger(document.body, "refresh"),
});
