import { isAscii, isUtf8, transcode } from 'node:buffer';

/** Why a file has no usable text. */
export type FileFault =
  | { readonly kind: 'unreadable'; readonly reason: string }
  | { readonly kind: 'too-large'; readonly size: number }
  | { readonly kind: 'encoding'; readonly bytes: Uint8Array };

/** One version of one file. Whatever is derived from it may be cached on its identity. */
export interface TextFile {
  readonly path: string;
  /** As an editor shows it: line ends as saved, no byte order mark. Empty where there is a fault. */
  readonly text: string;
  readonly hasByteOrderMark: boolean;
  readonly fault?: FileFault;
}

const BYTE_ORDER_MARK = '\uFEFF';

export function fileFromText(path: string, text: string): TextFile {
  const hasByteOrderMark = text.startsWith(BYTE_ORDER_MARK);
  return { path, text: hasByteOrderMark ? text.slice(1) : text, hasByteOrderMark };
}

export function faultyFile(path: string, fault: FileFault): TextFile {
  return { path, text: '', hasByteOrderMark: false, fault };
}

/** Keeps no hold on `bytes`. */
export function fileFromBytes(path: string, bytes: Buffer): TextFile {
  if (!isUtf8(bytes)) return faultyFile(path, { kind: 'encoding', bytes: Buffer.from(bytes) });
  // Either takes half the time of V8's own decoder.
  const text = isAscii(bytes)
    ? bytes.toString('latin1')
    : transcode(bytes, 'utf8', 'utf16le').toString('utf16le');
  return fileFromText(path, text);
}

/** The text that, written as UTF-8, gives the file's bytes. */
export function savedText(file: Pick<TextFile, 'text' | 'hasByteOrderMark'>): string {
  return file.hasByteOrderMark ? BYTE_ORDER_MARK + file.text : file.text;
}
