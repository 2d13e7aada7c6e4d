import { lineAround } from '../../../syntax/span.ts';
import { hostsDropping, soDropped } from '../../hosts/audience.ts';
import type { Rule } from '../../rule.ts';
import { EXAMPLE_PATH, exampleFields } from '../header/entries.ts';

export const byteOrderMark: Rule = {
  id: 'byte-order-mark',
  level: 'error',
  summary: 'The file starts with a byte order mark.',
  explanation:
    'Some Windows tools put three invisible bytes at the start of a UTF-8 file. Codex then reports a missing header, although the file looks right in every editor. Claude Code did the same before 2.1.239.\n\nSave the file as UTF-8 without a BOM, or run `skillwright check --fix`.',
  bad: { [EXAMPLE_PATH]: `\uFEFF${exampleFields()[EXAMPLE_PATH]}` },
  good: exampleFields(),
  *skill(skill, snapshot) {
    if (!skill.file.hasByteOrderMark) return;
    const hosts = hostsDropping(snapshot, skill, 'file');
    const outcome =
      hosts.length > 0
        ? soDropped(hosts)
        : ', which hides the header from Codex and from Claude Code before 2.1.239.';
    yield {
      span: lineAround(skill.text, 0),
      message: `The file starts with an invisible byte order mark${outcome}`,
      severity: hosts.length > 0 ? 'error' : 'warning',
      hosts,
      fix: { title: 'Remove the byte order mark', edits: [], removesByteOrderMark: true },
    };
  },
};
