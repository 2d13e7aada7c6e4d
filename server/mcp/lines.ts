import { Transform } from 'node:stream';

const LINE_FEED = 0x0a;

/** Ends a line that grows past the limit there, and drops its rest. The transport would close on it. */
export function cutLongLines(limit: number): Transform {
  let length = 0;
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      for (let start = 0; start < chunk.length;) {
        const end = chunk.indexOf(LINE_FEED, start) + 1 || chunk.length;
        const endsLine = chunk[end - 1] === LINE_FEED;
        length += end - start;
        if (length <= limit) this.push(chunk.subarray(start, end));
        else if (endsLine) this.push('\n');
        if (endsLine) length = 0;
        start = end;
      }
      done();
    },
  });
}
