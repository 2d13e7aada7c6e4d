import path from 'node:path';

import { groupBy } from '../../../catalog/group.ts';
import { exampleSkill, type Rule } from '../../rule.ts';
import { bundleOf } from './bundle.ts';

const FEES = { 'skills/billing/references/fees.md': 'Add two percent a month.\n' };

/** For people, hosts and package managers rather than for the model. */
const NEEDS_NO_POINTER =
  /^(?:agents|tests?|evals?)\/|(?:^|\/)(?:\.|__|(?:readme|licen[cs]e|notice|changelog|package(?:-lock)?|requirements|pyproject|metadata)(?:\.\w+)?$)/i;

const MOST_LISTED = 3;

export const unreferencedFile: Rule = {
  id: 'unreferenced-file',
  level: 'off',
  summary: 'Nothing in the skill leads to one of its files.',
  explanation:
    'An agent reads SKILL.md and what that points to. A file that is named neither there nor in a file reached from there is most likely never used.\n\nA file counts as named by its name, by its name without the extension in a script, or by its folder. Licences, READMEs, tests and package files are passed over.',
  bad: { 'skills/billing/SKILL.md': exampleSkill('billing', 'Sort the invoices.'), ...FEES },
  good: { 'skills/billing/SKILL.md': exampleSkill('billing', 'Read `references/fees.md`.'), ...FEES },
  *skill(skill, snapshot) {
    if (skill.file.fault) return;
    const unreached = new Set(bundleOf(snapshot, skill).filter((file) => !NEEDS_NO_POINTER.test(file)));
    const reached = [skill.file];
    for (const { text, path: reader } of reached) {
      const words = new Set(text.match(/[\w-]+/g));
      const folders = new Set(text.match(/(?<![\w-])[\w-]+(?=\/(?![\w.]))/g));
      for (const file of unreached) {
        const { base, name, dir } = path.posix.parse(file);
        const isNamed = words.has(name)
          ? !reader.endsWith('.md') || text.includes(base)
          : /[^\w-]/.test(name) && text.includes(base);
        if (!isNamed && !dir.split('/').some((folder) => folders.has(folder))) continue;
        unreached.delete(file);
        const next = snapshot.files.read(path.join(skill.folder, file));
        if (next) reached.push(next);
      }
    }
    const byTopFolder = groupBy([...unreached], (file) => file.split('/', 1)[0] as string);
    const subjects = [...byTopFolder].flatMap(([folder, files]) =>
      files.length > MOST_LISTED
        ? [`\`${files[0]}\` or ${files.length - 1} more files in \`${folder}/\``]
        : files.map((file) => `\`${file}\``),
    );
    for (const subject of subjects) {
      yield {
        span: skill.header.opener,
        message: `Nothing in the skill leads to ${subject}, so the agent is unlikely to look there.`,
        help: 'Say in SKILL.md when to use the file, or remove it.',
      };
    }
  },
};
