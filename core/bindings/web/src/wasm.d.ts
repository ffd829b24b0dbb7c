/** The runtime, by gzip and Base64. The build writes wasm.js, so that no bundler or server need know of a .wasm file. */
export const wasm: string;
