// Warns a browser that is too old to play in. It is written in ES5, so that such a browser can run it.
(function () {
  var hasFeatures = window.CSS && CSS.supports && CSS.supports("aspect-ratio", "1") && "".replaceAll && window.WebSocket;
  var ios = /(?:iPhone|iPad|iPod).*? OS (\d+)_/.exec(navigator.userAgent);
  var chrome = /Chrome\/(\d+)/.exec(navigator.userAgent);
  if (!hasFeatures || (ios && ios[1] < 15) || (chrome && chrome[1] < 90)) {
    document.getElementById("old-browser").removeAttribute("hidden");
  }
})();
