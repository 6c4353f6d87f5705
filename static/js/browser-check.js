// Warns a browser that is too old to play in. One that cannot even read the script is warned by toasts.css.

const hasFeatures = window.CSS?.supports?.("aspect-ratio", "1") && "".replaceAll && window.WebSocket;
const ios = /(?:iPhone|iPad|iPod).*? OS (\d+)_/.exec(navigator.userAgent);
const chrome = /Chrome\/(\d+)/.exec(navigator.userAgent);
if (!hasFeatures || (ios && ios[1] < 15) || (chrome && chrome[1] < 90)) document.getElementById("old-browser").hidden = false;
