// What wasm-bindgen's glue defines. It stands before the loader in the packed page.

type Start = (options: { module_or_path: Uint8Array }) => Promise<unknown>;

/** The unpacker. */
declare const wasm_bindgen: Start & { unpack(packed: Uint8Array): Uint8Array | undefined };
/** The lab. */
declare const __wbg_init: Start;
