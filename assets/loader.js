// Follows wasm-bindgen's glue for both modules in the page's one script: a small unpacker, and the lab itself.

/** @param {string} id */
function bytesOf(id) {
  const text = atob(/** @type {HTMLTemplateElement} */ (document.getElementById(id)).content.textContent);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

try {
  const unpacker = new Response(bytesOf("unpacker")).body?.pipeThrough(new DecompressionStream("gzip"));
  await wasm_bindgen({ module_or_path: new Uint8Array(await new Response(unpacker).arrayBuffer()) });
  await __wbg_init({ module_or_path: wasm_bindgen.unpack(bytesOf("packed-lab")) ?? new Uint8Array() });
} catch (error) {
  document.getElementById("cannot-start")?.removeAttribute("hidden");
  console.error(error);
}

export {};
