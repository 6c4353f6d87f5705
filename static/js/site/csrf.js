/** Read when a request is sent, because signing in again in another tab changes it. */
export function csrfToken() {
  const drawn = JSON.parse(document.body.getAttribute("hx-headers") ?? "{}")["X-CSRFToken"];
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? drawn;
}
