import path from 'node:path';
import { resolveFrom } from '../../../catalog/file-references.ts';
import type { Snapshot } from '../../../catalog/snapshot.ts';
import { isShellFence } from '../../../syntax/path-mentions.ts';
import { matchesInProse } from '../../../syntax/prose.ts';
import { spanAt, type Span } from '../../../syntax/span.ts';
import { exampleSkill, type Finding, type Page, type Rule } from '../../rule.ts';
import { andMore, laterPlaces } from '../body/places.ts';

const SCRIPT = { 'skills/billing/scripts/sort.py': 'print("sorted")\n' };

export const hardcodedPath: Rule = {
  id: 'hardcoded-path',
  level: 'warning',
  summary: "A path works only for one way of installing the skill, or only on its author's machine.",
  explanation:
    "Each agent has its own skill folders, in the project, at home and in plugins. A command that reaches the skill's files through one of them fails in all the others. Write the path relative to the skill's folder: every agent tells the model where that is.\n\nA path in one person's home folder is reported where the agent is told to run or read it. Each of the two kinds is reported once for a file.\n\nA project skill that really lies at that path, a page that lists several places to try, sample output and container users are not reported.",
  bad: {
    'skills/billing/SKILL.md': exampleSkill(
      'billing',
      'Run `python ~/.claude/skills/billing/scripts/sort.py`.',
    ),
    ...SCRIPT,
  },
  good: { 'skills/billing/SKILL.md': exampleSkill('billing', 'Run `python scripts/sort.py`.'), ...SCRIPT },
  *body(page, snapshot) {
    const { file } = page;
    const installed = file.text.includes('/skills/') ? installPaths(page, snapshot) : [];
    if (installed[0]) yield installFinding(page, installed[0], installed);
    if (!file.text.includes('Users') && !file.text.includes('/home/')) return;
    const reported = new Set(installed.map(({ span }) => span.start));
    const personal = personalPaths(page).filter(({ span }) => !reported.has(span.start));
    if (!personal[0]) return;
    const spans = personal.map(({ span }) => span);
    yield {
      span: personal[0].span,
      message: `This path${andMore(spans)} lies in the home folder of \`${personal[0].user}\`, so it fails for everyone else.`,
      help: 'Write it relative to the skill, the project or `~`.',
      related: laterPlaces(file, spans),
    };
  },
};

interface InstallPath {
  readonly span: Span;
  /** The folder of skills, as written. */
  readonly root: string;
  /** Relative to the skill. */
  readonly inner: string;
}

/** Below an agent's own folder, or anywhere from the root or home. */
const INSTALL_PATH =
  /\/skills\/(?<=((?:[\w~$/{}.-]{0,80}\/)?\.(?:config\/)?[a-z]+|(?<![\w$}>:/.-])(?:~|\$HOME|\$\{HOME\}|\/\w+)(?:\/[\w.-]{1,40}){0,6})\/skills\/)(user\/|public\/)?([\w-]+)\/([\w./-]*\w)/g;
const PERSONAL_PATH = /(?:\/(?:Users|home)\/|[C-Z]:\\Users\\)([\w.-]+)[\\/][\w./\\-]*\w/g;
const NOBODY =
  /user|name|^(?:me|you|someone|example|foo|test|demo|dev|developer|admin|alice|bob|john|jane|jdoe|shared|public|default|agent|app|node|runner|ubuntu|vscode|jovyan|linuxbrew|claude|sandbox|coder|deploy|pi|git|site|www|x+|\.+)$|^(?:john|jane|your|my)/i;
const IS_USED =
  /(?:\b(?:python3?|node|bash|sh|pwsh|ruby|tsx|bun|source|cd|cat|[Rr]un|[Rr]ead|[Ss]ee|[Ll]oad|[Oo]pen|[Uu]se|[Ee]xecute|(?:is|are|lives?|located|stored) (?:at|in)):? +|(?:\n|!`)[ \t]*|\w=|\]\((?:file:\/\/)?)[`"']?$/;

function isUsed(text: string, start: number): boolean {
  return IS_USED.test(text.slice(Math.max(0, start - 20), start));
}

function holdsCommands(info: string): boolean {
  return info === '' || isShellFence(info);
}

function installPaths(page: Page, snapshot: Snapshot): InstallPath[] {
  const { skill, file } = page;
  const own = matchesInProse(page, INSTALL_PATH, holdsCommands).filter(
    ({ 3: name }) => name === skill.rawName || name === path.basename(skill.folder),
  );
  const listsAlternatives = new Set(own.map(({ 1: place = '' }) => path.posix.basename(place))).size > 1;
  if (listsAlternatives) return [];
  return own.flatMap(({ index, 0: rest, 1: place = '', 2: group = '', 4: inner = '' }) => {
    const span = spanAt(index - place.length, place.length + rest.length);
    const isOwnFile = inner !== 'SKILL.md' && resolveFrom(snapshot, skill.folder, inner).kind === 'found';
    if (
      !isOwnFile ||
      /\/path[/-]to\b/.test(place) ||
      !isUsed(file.text, span.start) ||
      liesAt(snapshot, page, place)
    )
      return [];
    return [{ span, root: `${place}/skills/${group}`.slice(0, -1), inner }];
  });
}

function installFinding({ file }: Page, first: InstallPath, all: readonly InstallPath[]): Finding {
  const spans = all.map(({ span }) => span);
  const edits = all.map(({ span, inner }) => ({ span, text: inner }));
  const title = all.length > 1 ? 'Make them all relative to the skill' : `Change to \`${first.inner}\``;
  return {
    span: first.span,
    message: `This path${andMore(spans)} works only where the skill is installed in \`${first.root}\`.`,
    help: `Write \`${first.inner}\`, relative to the skill's folder.`,
    related: laterPlaces(file, spans),
    offers: [{ title, changes: [{ kind: 'edit', file, edits }] }],
  };
}

/** Whether this copy of the skill is installed where the path says. */
function liesAt({ project, environment }: Snapshot, { skill }: Page, place: string): boolean {
  const atHome = place.replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/)/, () => environment.home);
  const folder = atHome.replace(/^\$\{?CLAUDE_PROJECT_DIR\}?\//, '');
  return !path.isAbsolute(place) && path.resolve(project, folder, 'skills') === path.dirname(skill.folder);
}

function personalPaths(page: Page): { span: Span; user: string }[] {
  return matchesInProse(page, PERSONAL_PATH, isShellFence).flatMap(({ index, 0: written, 1: user = '' }) =>
    NOBODY.test(user) || !isUsed(page.file.text, index)
      ? []
      : [{ span: spanAt(index, written.length), user }],
  );
}
