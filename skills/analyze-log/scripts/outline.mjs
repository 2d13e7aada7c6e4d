// Prints a row for each record of a conversation log: line, seconds since the last record, size, type and gist.
// It shows no prompt, input or result, since those may hold secrets.
import fs from 'node:fs';
import readline from 'node:readline';

const GIST_KEYS = ['version', 'project', 'id', 'name', 'role', 'isError', 'outcome', 'message', 'usage', 'chosen'];

function gist(record) {
  const facts = Object.fromEntries(GIST_KEYS.map((key) => [key, record[key]]));
  return JSON.stringify({ ...facts, skills: record.invocations?.map(({ name }) => name) });
}

const [file] = process.argv.slice(2);
if (!file || !fs.statSync(file, { throwIfNoEntry: false })?.isFile()) {
  console.error('Give the path of a log.jsonl that exists.');
  process.exit(2);
}

console.log('line\tseconds\tcharacters\ttype\tgist');
let number = 0;
let before;
for await (const line of readline.createInterface({ input: fs.createReadStream(file), crlfDelay: Infinity })) {
  number++;
  try {
    const record = JSON.parse(line);
    const at = new Date(record.at);
    console.log([number, ((at - (before ?? at)) / 1000).toFixed(1), line.length, record.type, gist(record)].join('\t'));
    before = at;
  } catch {
    console.log([number, '', line.length, 'unreadable', ''].join('\t'));
  }
}
