// What the scenarios open: `{ file, text }`, with a `cursor` in a skill's name, the `end` to type at, and the `whole` range.
import fs from 'node:fs';
import path from 'node:path';

const SEPARATOR = '\n\n<!-- skillwright: sent -->\n\n';

/** The skill of median size, with an attachment added. The bodies of others pad it to `bytes`. */
export function skillBuffer({ skills }, bytes = 0) {
  const { file, attached } = chooseSkills(skills);
  const saved = read(file);
  const head = headOf(saved);
  const padding = bodiesUpTo(skills, bytes - saved.length).join('\n\n');
  // Right below the header, as a body may end in an open fence.
  const text = `${head}Follow !$${attached}.\n\n${saved.slice(head.length)}\n\n${padding}\n\n`;
  const line = head.split('\n').findIndex((each) => each.startsWith('description:'));
  return {
    ...placesIn(file, text, endOf(`${head}Follow !$${attached[0]}`)),
    inHeader: { line, character: head.split('\n')[line].trimEnd().length - 1 },
  };
}

/** A composer whose draft invokes a skill. Drafts that were sent before pad it to `bytes`. */
export function composerBuffer({ folder, skills }, bytes = 0) {
  const { attached } = chooseSkills(skills);
  const sent = bodiesUpTo(skills, bytes).map((body) => `$${attached} ${body}${SEPARATOR}`);
  const text = `${sent.join('')}$${attached} src `;
  return placesIn(path.join(folder, 'bench.compose.md'), text, { ...endOf(text), character: 2 });
}

function placesIn(file, text, cursor) {
  const end = endOf(text);
  return { file, text, cursor, end, whole: { start: { line: 0, character: 0 }, end } };
}

function chooseSkills(skills) {
  const sizes = new Map(skills.map((skill) => [skill, fs.statSync(skill).size]));
  const bySize = skills.toSorted((a, b) => sizes.get(a) - sizes.get(b));
  const file = bySize[bySize.length >> 1];
  // Most attachments name a skill beside their own.
  const isBeside = (skill) => skill !== file && path.resolve(skill, '../..') === path.resolve(file, '../..');
  const names = [...bySize.filter(isBeside), ...bySize.filter((skill) => !isBeside(skill))].map(
    (skill) => /^name: *([a-z\d-]+)$/m.exec(read(skill))?.[1],
  );
  const isItsOwn = (name) => name && names.indexOf(name) === names.lastIndexOf(name);
  return { file, attached: names.find(isItsOwn) ?? names.find(Boolean) };
}

function bodiesUpTo(skills, bytes) {
  const bodies = [];
  for (let left = bytes, index = 0; left > 0; index++) {
    const text = read(skills[index % skills.length]);
    bodies.push(text.slice(headOf(text).length).slice(0, left));
    left -= Buffer.byteLength(bodies.at(-1) + SEPARATOR);
  }
  return bodies;
}

function read(file) {
  return fs.readFileSync(file, 'utf8');
}

function headOf(text) {
  return /^[^]*?\n---.*\r?\n/.exec(text)?.[0] ?? '';
}

function endOf(text) {
  const lines = text.split('\n');
  return { line: lines.length - 1, character: lines.at(-1).length };
}
