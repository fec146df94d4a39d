/** From wasm-bindgen's script, which stands before the loader. It compiles the module, and runs its `main`. */
declare function __wbg_init(options: { module_or_path: ArrayBuffer }): Promise<unknown>;

/** The page's own source, for "Save this lab" and the LMS package. */
declare var ownFile: () => string;
