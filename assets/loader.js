// Starts the lab from the WebAssembly inside this page. The build puts wasm-bindgen's script before this one.

/** @param {string} id */
const template = (id) => /** @type {HTMLTemplateElement} */ (document.getElementById(id)).content;

// Taken before the lab or a translator changes the page.
const served = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
globalThis.ownFile = () => `<!doctype html>\n${served.outerHTML}`;
document.getElementById("script-changed")?.remove();
// Tells a <broker-lab> element at once that its address does lead to a lab.
if (parent !== window) parent.postMessage({ type: "broker-lab:hello" }, "*");

/** It rejects if the file was cut short or damaged, since gzip ends with a checksum. @param {DecompressionStream} gunzip */
async function unpack(gunzip) {
  const text = atob(template("wasm").textContent);
  const gzip = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) gzip[index] = text.charCodeAt(index);
  return new Response(new Response(gzip).body?.pipeThrough(gunzip)).arrayBuffer();
}

async function start() {
  const wasm = await unpack(new DecompressionStream("gzip")).catch(console.error);
  if (wasm) await __wbg_init({ module_or_path: wasm });
  else document.body.prepend(template("damaged"));
}

start().catch((error) => {
  console.error(error);
  document.getElementById("cannot-start")?.removeAttribute("hidden");
});
