// Every link and form works without this. It only spares the reader a whole new page.

import "./live.js";
import "./source.js";

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, select")) return;
  event.preventDefault();
  (document.querySelector("main [type=search]") ?? document.querySelector("[type=search]")).focus();
});
