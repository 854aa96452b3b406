// What the build supplies, and what only some browsers have.

declare const LIBRARY: { bytes: ArrayBuffer; module: WebAssembly.Module };
declare const LEVELS_WORKER: string;
declare const CHECK_WORKER: string;

declare module "*.txt" {
  const text: string;
  export default text;
}
declare module "*.toml" {
  const text: string;
  export default text;
}
declare module "*.py" {
  const text: string;
  export default text;
}

interface Window {
  showOpenFilePicker?(options: { multiple: boolean }): Promise<FileSystemFileHandle[]>;
  showDirectoryPicker?(): Promise<FileSystemDirectoryHandle>;
}

interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemFileHandle | FileSystemDirectoryHandle | null>;
}
