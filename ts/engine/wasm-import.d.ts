// What `#wasm/<curve>` exports. The build writes one such module for each curve and platform.
export declare function loadWasm(): WebAssembly.Module;
