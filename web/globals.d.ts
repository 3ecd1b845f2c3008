// The names that the scripts share with the Go program, with cmd/build and with other frames.

/** Calls a method of the script API. */
type Call = (method: string, args: unknown[]) => Promise<unknown>;

/** What cmd/build writes in the page. In the single file, the addresses are data URLs. */
interface Build {
  version: string;
  /** The address of the compressed wasm, and its size in bytes. */
  program: string;
  size: number;
  licences: string;
  /** The names of the other files that the page needs. */
  assets: string[];
}

/** From wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** The script API: see docs/embedding.md. */
declare var thalweg: { ready: Promise<void> } & Record<string, any>;

declare var thalwegRuntime: Record<string, unknown> | undefined;

interface Window {
  thalwegProgram?: { version: string; program: Promise<import("./loader/program.js").Program> };
}
