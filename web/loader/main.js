// The one script of the page, which is also the script of its workers. cmd/build puts wasm_exec.js before it.

import { startPage } from "./page.js";
import { startWorker } from "./worker.js";

if (typeof document === "undefined") {
  startWorker();
} else {
  startPage();
}
