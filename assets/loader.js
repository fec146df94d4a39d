// Follows wasm-bindgen's glue in the page's one script. The module travels gzipped, in base64.
try {
  const packed = atob(/** @type {HTMLTemplateElement} */ (document.getElementById("wasm")).content.textContent ?? "");
  const bytes = new Uint8Array(packed.length);
  for (let index = 0; index < packed.length; index++) bytes[index] = packed.charCodeAt(index);
  const wasm = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  await __wbg_init({ module_or_path: new Response(wasm, { headers: { "Content-Type": "application/wasm" } }) });
} catch (error) {
  document.getElementById("cannot-start")?.removeAttribute("hidden");
  console.error(error);
}

export {};
