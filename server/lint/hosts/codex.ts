import path from 'node:path';
import { LIMITS } from '../../../shared/limits.ts';
import { entryOf, parseYaml } from '../../syntax/yaml.ts';
import { spanAt } from '../../syntax/span.ts';
import { LIBYAML, type Dialect } from './dialects.ts';
import { empty, missing, scalarAt, tooLong, valueOf, wrongType } from './fields.ts';
import type { Fields, Host, Objection } from './host.ts';
import { isObjection, NO_HEADER, readFields } from './parsers.ts';
import { sidecarOf } from './sidecar.ts';

const HEADER = /^[^\S\n]*---[^\S\n]*\n(.*?)(?<=\n)[^\S\n]*---[^\S\n]*(?:\n|$)/s;
const LIST_CHARACTERS = 21_000;

const DIALECT: Dialect = {
  ...LIBYAML,
  uniqueKeys: ['name', 'description', 'metadata', 'metadata.short-description'],
};

export const codex: Host = {
  id: 'codex',
  version: '0.177.4',
  evidence: 'observed',
  roots: ['.agents/skills', '.codex/skills', '~/.agents/skills', '~/.codex/skills'],
  ownRoots: /\.codex/,
  search: { maxDepth: 6, skips: ['hidden', 'linked-files'] },
  keeps: 'all',
  budget: {
    summary: 'Codex lists names and paths only, up to about 21,000 characters.',
    listsNamesOnly: true,
    fit(entries) {
      let used = 0;
      return entries.map(({ name, path: file }) => {
        used += `- ${name}: (file: r0/${path.basename(path.dirname(file))}/SKILL.md)\n`.length;
        return used <= LIST_CHARACTERS ? 'name-only' : 'left-out';
      });
    },
  },

  open(skill) {
    if (skill.file.fault) return { cause: 'file', reason: 'the file is not UTF-8' };
    if (skill.file.hasByteOrderMark)
      return { cause: 'file', reason: 'the file starts with a byte order mark' };
    const yaml = HEADER.exec(skill.text)?.[1];
    if (!yaml) return NO_HEADER;
    const first = readFields(skill, yaml, DIALECT);
    if (!isObjection(first) && typeFaults(first).next().done) return first;
    // A second try, with quotes around what looks like prose. Comments stay comments.
    const bare = yaml.replace(
      /^( *[\w-]+:[ \t]+[^\s"'#].*?)[ \t]#.*(?=\r?\n(?![ \t]+[^\s:]+(?:\s|$)))/gm,
      '$1',
    );
    const second = readFields(skill, bare, DIALECT, ({ text }) => looksLikeProse(text));
    return isObjection(second) ? first : second;
  },

  *objections(fields, folder) {
    yield* typeFaults(fields);
    const description = valueOf(fields, 'description');
    if (!description) yield missing('description');
    else if (description.kind === 'scalar' && !oneLine(fields, 'description')) yield empty('description');
    const { length } = Array.from(oneLine(fields, 'name') || folder);
    if (length > LIMITS.nameLength) yield tooLong('name', length, LIMITS.nameLength);
  },

  identify(fields, { folder, skill, snapshot }) {
    const name = oneLine(fields, 'name') || folder;
    const plugin = snapshot.pluginOf(skill.path);
    const isManual = sidecarOf(snapshot, skill)?.allowsImplicit === false;
    return {
      name:
        plugin && !plugin.problems.some(({ keys }) => keys.length === 0) ? `${plugin.name}:${name}` : name,
      description: oneLine(fields, 'description'),
      hiddenBecause: isManual ? '`agents/openai.yaml` forbids implicit invocation' : undefined,
    };
  },
};

function oneLine(fields: Fields, key: string): string {
  return (scalarAt(fields, key) ?? '').trim().replace(/\s+/g, ' ');
}

function looksLikeProse(value: string): boolean {
  if (/^["'|>]/.test(value)) return false;
  if (/:\s/.test(value)) return true;
  return /^[[{@`]/.test(value) && parseYaml(value, spanAt(0, value.length)).errors.length > 0;
}

function* typeFaults(fields: Fields): Generator<Objection> {
  for (const key of ['name', 'description']) {
    const node = valueOf(fields, key);
    if (node && node.kind !== 'scalar') yield wrongType(key, node, 'text');
  }
  const metadata = valueOf(fields, 'metadata');
  if (metadata && metadata.kind !== 'map' && metadata.span.end > metadata.span.start)
    yield wrongType('metadata', metadata, 'a map');
  const short = entryOf(metadata, 'short-description')?.value;
  if (short && short.kind !== 'scalar') yield wrongType('short-description', short, 'text');
}
