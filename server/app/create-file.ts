import { failure, type Failure } from '../../shared/failure.ts';
import type { FileStore } from './file-store.ts';
import type { Writer } from './ports.ts';

/** Writes a new file and its folders. It never replaces one. */
export async function createFile(
  writer: Writer,
  store: FileStore,
  path: string,
  text: string,
): Promise<Failure<'file-exists'> | undefined> {
  let exists = false;
  await writer.update(path, (current) => {
    exists = current !== undefined;
    return exists ? undefined : text;
  });
  store.refreshWritten(path);
  return exists ? failure('file-exists', `${path} exists already.`) : undefined;
}
