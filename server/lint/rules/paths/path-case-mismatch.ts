import { isWithin } from '../../../catalog/paths.ts';
import { confirmPath } from '../../../syntax/path-mentions.ts';
import { wordsAround } from '../../../syntax/prose.ts';
import { exampleSkill, offerToReplace, type Rule } from '../../rule.ts';
import { asDestination } from './bundle.ts';
import { pathsOf } from './page-paths.ts';
import { IS_USERS, lastSentence, WRITES } from './wording.ts';

const FEES = { 'skills/billing/references/fees.md': 'Add two percent a month.\n' };

/** Without a folder, these are products, or files that any project has. */
const MEANS_SOMETHING_ELSE =
  /^(?:\.\/)?(?:(?:skill|readme|agents|claude|gemini|license|changelog|contributing|security|design)\.\w+|\w+\.js)$/i;

export const pathCaseMismatch: Rule = {
  id: 'path-case-mismatch',
  level: 'warning',
  summary: 'A path differs in case from the file on disk.',
  explanation:
    "The path works on macOS and Windows, and fails on Linux, where most containers and cloud agents run. It is reported on every system, in SKILL.md and in the Markdown files beside it. In those it covers links, and other paths that end in `.md`, `.py` or `.sh`.\n\nThe fix writes the name as it is on disk. Outside a link it is only offered for a bare file name, or where the sentence speaks of the user's project. A path that the sentence makes an output is not reported.",
  bad: { 'skills/billing/SKILL.md': exampleSkill('billing', 'Read `references/Fees.md`.'), ...FEES },
  good: { 'skills/billing/SKILL.md': exampleSkill('billing', 'Read `references/fees.md`.'), ...FEES },
  *page(page, snapshot) {
    for (const { written, resolution } of pathsOf(snapshot, page)) {
      if (resolution.kind !== 'wrong-case') continue;
      const { span, path, isLink } = written;
      const isOwn = isLink || written.base !== undefined;
      const isBare = !isOwn && !path.replace(/^\.\//, '').includes('/');
      // A page such as `agents.md` or `package-json.md` is often named after the file that it is about.
      const isAboutItself = resolution.target === page.file.path;
      const isBundled = isWithin(page.skill.folder, resolution.target);
      // Capitals mark a file at the top of the user's project. Only SKILL.md also points to its neighbours so.
      const isUsers = page.file !== page.skill.file && /^[A-Z_-]+\.md$/.test(path);
      if (isBare && (isAboutItself || !isBundled || isUsers || MEANS_SOMETHING_ELSE.test(path))) continue;
      const { before, after } = wordsAround(page.file.text, span);
      // With the spelling on disk, an output would overwrite the skill's own file.
      if ((!isOwn && WRITES.test(before.slice(-90))) || !confirmPath(page, written)) continue;
      const sentence = `${lastSentence(before)} ${after.split(/[.!?] /, 1)[0]}`;
      const isCertain = isOwn || (!isBare && !IS_USERS.test(sentence));
      const text = isLink ? asDestination(resolution.spelling) : resolution.spelling;
      const title = `Change to \`${text}\``;
      yield {
        span,
        message: `\`${path}\` is \`${resolution.spelling}\` on disk, so the agent will not find it on Linux.`,
        help: 'Write the name as it is on disk, or rename the file.',
        ...(isCertain
          ? { fix: { title, edits: [{ span, text }] } }
          : { offers: [offerToReplace(title, page.file, span, text)] }),
      };
    }
  },
};
