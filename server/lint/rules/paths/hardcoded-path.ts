import path from 'node:path';
import { resolveFrom } from '../../../catalog/file-references.ts';
import type { Snapshot } from '../../../catalog/snapshot.ts';
import { isShellFence } from '../../../syntax/path-mentions.ts';
import { matchesInProse } from '../../../syntax/prose.ts';
import { spanAt } from '../../../syntax/span.ts';
import { exampleSkill, offerToReplace, type Finding, type Page, type Rule } from '../../rule.ts';

const SCRIPT = { 'skills/billing/scripts/sort.py': 'print("sorted")\n' };

export const hardcodedPath: Rule = {
  id: 'hardcoded-path',
  level: 'warning',
  summary: "A path works only for one way of installing the skill, or only on its author's machine.",
  explanation:
    "Each agent has its own skill folders, in the project, at home and in plugins. A command that reaches the skill's files through one of them fails in all the others. Write the path relative to the skill's folder: every agent tells the model where that is.\n\nA path in one person's home folder is reported where the agent is told to run or read it.\n\nA project skill that really lies at that path, a page that lists several places to try, sample output and container users are not reported.",
  bad: {
    'skills/billing/SKILL.md': exampleSkill(
      'billing',
      'Run `python ~/.claude/skills/billing/scripts/sort.py`.',
    ),
    ...SCRIPT,
  },
  good: { 'skills/billing/SKILL.md': exampleSkill('billing', 'Run `python scripts/sort.py`.'), ...SCRIPT },
  *body(page, snapshot) {
    const { text } = page.file;
    const installed = text.includes('/skills/') ? [...installPaths(page, snapshot)] : [];
    yield* installed;
    if (!text.includes('Users') && !text.includes('/home/')) return;
    const reported = new Set(installed.map(({ span }) => span.start));
    for (const found of personalPaths(page)) if (!reported.has(found.span.start)) yield found;
  },
};

const INSTALL_PATH =
  /\/skills\/(?<=((?:[\w~$/{}.-]{0,80}\/)?\.(?:config\/)?[a-z]+)\/skills\/)([\w-]+)\/([\w./-]*\w)/g;
const PERSONAL_PATH = /(?:\/(?:Users|home)\/|[C-Z]:\\Users\\)([\w.-]+)[\\/][\w./\\-]*\w/g;
const NOBODY =
  /user|name|^(?:me|you|someone|example|foo|test|demo|dev|developer|admin|alice|bob|john|jane|jdoe|shared|public|default|agent|app|node|runner|ubuntu|vscode|jovyan|linuxbrew|claude|sandbox|coder|deploy|pi|git|site|www|x+|\.+)$|^(?:john|jane|your|my)/i;
const IS_USED =
  /(?:\b(?:python3?|node|bash|sh|pwsh|ruby|tsx|bun|source|cd|cat|[Rr]un|[Rr]ead|[Ss]ee|[Ll]oad|[Oo]pen|[Uu]se|[Ee]xecute):? +|(?:\n|!`)[ \t]*|\w=)[`"']?$/;

function isUsed(text: string, start: number): boolean {
  return IS_USED.test(text.slice(Math.max(0, start - 20), start));
}

function holdsCommands(info: string): boolean {
  return info === '' || isShellFence(info);
}

function* installPaths(page: Page, snapshot: Snapshot): Generator<Finding> {
  const { skill, file } = page;
  const own = matchesInProse(page, INSTALL_PATH, holdsCommands).filter(
    ({ 2: name }) => name === skill.rawName || name === path.basename(skill.folder),
  );
  const listsAlternatives = new Set(own.map(({ 1: place = '' }) => path.posix.basename(place))).size > 1;
  if (listsAlternatives) return;
  for (const { index, 0: rest, 1: place = '', 3: inner = '' } of own) {
    const span = spanAt(index - place.length, place.length + rest.length);
    const isOwnFile = inner !== 'SKILL.md' && resolveFrom(snapshot, skill.folder, inner).kind === 'found';
    if (!isOwnFile || !isUsed(file.text, span.start) || liesAt(snapshot, page, place)) continue;
    yield {
      span,
      message: `This path works only where the skill is installed in \`${place}/skills\`.`,
      help: `Write \`${inner}\`, relative to the skill's folder.`,
      offers: [offerToReplace(`Change to \`${inner}\``, file, span, inner)],
    };
  }
}

/** Whether this copy of the skill is installed where the path says. */
function liesAt({ project, environment }: Snapshot, { skill }: Page, place: string): boolean {
  const atHome = place.replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/)/, () => environment.home);
  const folder = atHome.replace(/^\$\{?CLAUDE_PROJECT_DIR\}?\//, '');
  return !path.isAbsolute(place) && path.resolve(project, folder, 'skills') === path.dirname(skill.folder);
}

function* personalPaths(page: Page): Generator<Finding> {
  for (const { index, 0: written, 1: user = '' } of matchesInProse(page, PERSONAL_PATH, isShellFence)) {
    if (NOBODY.test(user) || !isUsed(page.file.text, index)) continue;
    yield {
      span: spanAt(index, written.length),
      message: `This path lies in the home folder of \`${user}\`, so it fails for everyone else.`,
      help: 'Write it relative to the skill, the project or `~`.',
    };
  }
}
