// The socket of a signed-in page that has no other. A feature gives its address, as `page_socket`.
import { connect } from "./connection.js";

connect(document.getElementById("page-socket"), {
  isOptional: true,
  onFrame: (html) => html.includes("data-refresh") && htmx.trigger(document.body, "refresh"),
});
