import { Transform } from 'node:stream';

const HEADER = /content-length: *(\d{1,10}) *\r\n(?:[\w-]+:[^\r\n]*\r\n){0,8}\r\n/i;
const LONGEST_HEADER = 4096;

/**
 * Passes on the frames of the base protocol, and drops what lies between them. After one bad header or
 * wrong length, the library's reader would never find the start of a message again.
 */
export function soundFrames(): Transform {
  let unread = '';
  let owed = 0;
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      // One character for each byte, as lengths are in bytes.
      unread += chunk.toString('latin1');
      let frames = '';
      for (;;) {
        const content = unread.slice(0, owed);
        frames += content;
        owed -= content.length;
        unread = unread.slice(content.length);
        const header = HEADER.exec(unread);
        if (!header) break;
        owed = Number(header[1]);
        frames += `Content-Length: ${owed}\r\n\r\n`;
        unread = unread.slice(header.index + header[0].length);
      }
      unread = unread.slice(-LONGEST_HEADER);
      done(null, frames === '' ? undefined : Buffer.from(frames, 'latin1'));
    },
  });
}
