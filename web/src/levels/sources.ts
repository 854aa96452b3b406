// Gets files from a picker or a drop. Nothing here can write to one.

const MAX_ENTRIES = 20_000;
const SKIPPED_FOLDER = /^(\.|node_modules$|backups$)/;

export interface Source {
  path: string;
  read(): Promise<File>;
  /** Whether `read` gives the file as it is now. */
  isLive: boolean;
}

export class TooManyFiles extends Error {}

export function fromFile(file: File): Source {
  return { path: file.webkitRelativePath || file.name, read: async () => file, isLive: false };
}

type Handle = FileSystemFileHandle | FileSystemDirectoryHandle;

async function* underHandle(handle: Handle, folder = ""): AsyncGenerator<Source> {
  const path = folder + handle.name;
  if (handle.kind === "file") {
    yield { path, read: () => handle.getFile(), isLive: true };
  } else if (!SKIPPED_FOLDER.test(handle.name)) {
    for await (const child of handle.values()) {
      yield* underHandle(child as Handle, `${path}/`);
    }
  }
}

/** The older way to a dropped folder, and Firefox's only one. */
async function* underEntry(entry: FileSystemEntry): AsyncGenerator<Source> {
  if (entry.isFile) {
    const read = () => new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    yield { path: entry.fullPath.slice(1), read, isLive: false };
  } else if (!SKIPPED_FOLDER.test(entry.name)) {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const more = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    for (let children = await more(); children.length > 0; children = await more()) {
      for (const child of children) {
        yield* underEntry(child);
      }
    }
  }
}

async function gather(trees: (AsyncIterable<Source> | Source[])[]): Promise<Source[]> {
  const sources = [];
  for (const tree of trees) {
    for await (const source of tree) {
      if (sources.push(source) > MAX_ENTRIES) {
        throw new TooManyFiles(String(MAX_ENTRIES));
      }
    }
  }
  return sources;
}

export async function dropped(transfer: DataTransfer): Promise<Source[]> {
  // A drop's items are gone after the first wait, so all are asked for at once.
  const items = Array.from(transfer.items, async (item) => {
    const [file, entry] = [item.getAsFile(), item.webkitGetAsEntry()];
    const handle = await item.getAsFileSystemHandle?.();
    return handle ? underHandle(handle) : entry?.isDirectory ? underEntry(entry) : file ? [fromFile(file)] : [];
  });
  return gather(await Promise.all(items));
}

/** Where the browser has only the plain picker, that hands over the files itself, and this gives none. */
export async function picked(kind: "files" | "folder"): Promise<Source[]> {
  if (window.showOpenFilePicker && window.showDirectoryPicker) {
    const asked = kind === "files" ? window.showOpenFilePicker({ multiple: true }) : window.showDirectoryPicker();
    try {
      return await gather([await asked].flat().map((handle) => underHandle(handle)));
    } catch (error) {
      if (error instanceof TooManyFiles || (error as Error).name === "AbortError") {
        throw error;
      }
    }
  }
  const input = document.querySelector<HTMLInputElement>(`#pick-${kind}`);
  input?.click();
  return [];
}
