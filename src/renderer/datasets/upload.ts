import pMap from 'p-map';
import { desktop } from '../state/api.ts';
import { fetchFromEngine } from '../state/session.ts';

const PARALLEL_UPLOADS = 4;

/** A file with its path below, and including, what was dropped or picked. */
export type NamedFile = [path: string, file: File];

/** Returns the path where the engine put the files. */
export async function upload(files: NamedFile[]): Promise<string> {
  if (files.length === 0) throw new Error('That folder is empty.');
  const drop = crypto.getRandomValues(new Uint32Array(2)).join('-');
  // Several loose files arrive as one folder.
  const folder = new Set(files.map(([path]) => path.split('/')[0])).size > 1 ? 'dropped/' : '';
  const send = async ([path, body]: NamedFile): Promise<string> => {
    const name = encodeURIComponent(`${drop}/${folder}${path}`);
    const response = await fetchFromEngine(`/api/uploads?name=${name}`, { method: 'PUT', body });
    if (!response.ok) throw new Error(`${path} could not be sent: ${await response.text()}`);
    return response.json();
  };
  return (await pMap(files, send, { concurrency: PARALLEL_UPLOADS }))[0] as string;
}

/** Must be called during the drop event, which alone gives access to the items. */
export async function pathOfDrop({ items, files }: DataTransfer): Promise<string> {
  const local = files.length === 1 && files[0] ? desktop?.pathOf(files[0]) : undefined;
  if (local) return local;
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return upload([...files].map((file) => [file.name, file]));
  return upload((await Promise.all(entries.map(filesUnder))).flat());
}

async function filesUnder(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: NamedFile[] = [];
  // A reader hands a folder over a batch at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    for (const child of batch) found.push(...(await filesUnder(child)));
  }
}
