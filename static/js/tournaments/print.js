// A phone, and an installed app, have no Print in sight.
document.getElementById("print").addEventListener("click", () => print());
