/** From wasm-bindgen's glue, which stands before the loader in the packed page. */
declare function __wbg_init(options: { module_or_path: Response }): Promise<unknown>;
