import { stringOf } from '../../syntax/yaml.ts';
import { empty, isTrue, missing, stringAt, valueOf, wrongType } from './fields.ts';
import type { Host } from './host.ts';
import { lenientText, NO_HEADER, readFields } from './parsers.ts';

/** Three dashes and any one character open it, and any line that starts with three dashes closes it. */
const HEADER = /^---.(.*?)(?<=\n)---/s;

export const pi: Host = {
  id: 'pi',
  version: '1.12.0',
  evidence: 'observed',
  roots: ['.pi/skills', '.agents/skills', '~/.pi/agent/skills', '~/.agents/skills'],
  ownRoots: /\.pi/,
  search: {
    maxDepth: Infinity,
    skips: ['hidden', 'node_modules', 'inner-skills', 'ignored'],
    // Any Markdown file: directly in its own roots, and below the top of the shared ones.
    alsoReads: (root, parts) =>
      parts.join('/').endsWith('.md') && root.includes('.pi') === (parts.length === 1),
  },
  keeps: 'first',

  open(skill) {
    const yaml = HEADER.exec(lenientText(skill).replace(/\r\n?/g, '\n'))?.[1];
    return yaml === undefined ? NO_HEADER : readFields(skill, yaml, {});
  },

  *objections(fields) {
    const description = valueOf(fields, 'description');
    if (!description) yield missing('description');
    else if (stringOf(description) === undefined) yield wrongType('description', description, 'text');
    else if (!stringOf(description)?.trim()) yield empty('description');
  },

  identify: (fields, { folder }) => ({
    name: stringAt(fields, 'name') || folder,
    description: stringAt(fields, 'description'),
    hiddenBecause: isTrue(valueOf(fields, 'disable-model-invocation'))
      ? 'of `disable-model-invocation`'
      : undefined,
  }),
};
