// Keeps work in the browser through a reload. Where the browser forbids that, nothing is kept.

const STORE = "work";

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

let database: Promise<IDBDatabase> | undefined;

async function store(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  if (!database) {
    const request = indexedDB.open("minhp");
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    database = result(request);
  }
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

export function recall<T>(key: string): Promise<T | undefined> {
  return store("readonly")
    .then((work) => result<T>(work.get(key)))
    .catch(() => undefined);
}

/** The entries are kept all together, or not at all. */
export function keep(entries: Record<string, unknown>): void {
  store("readwrite")
    .then((work) => {
      for (const [key, value] of Object.entries(entries)) {
        work.put(value, key);
      }
      work.transaction.commit();
    })
    .catch(() => {});
}
