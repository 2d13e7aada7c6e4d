import path from 'node:path';
import { resolveFrom } from '../../../catalog/file-references.ts';
import { isIgnored, rulesAbove } from '../../../catalog/git-ignore.ts';
import { foldersUpFrom, isWithin } from '../../../catalog/paths.ts';
import type { Snapshot } from '../../../catalog/snapshot.ts';
import { confirmPath, type PathMention, type WrittenPath } from '../../../syntax/path-mentions.ts';
import { headingAbove, wordsAround } from '../../../syntax/prose.ts';
import { exampleSkill, offerToReplace, type Finding, type Page, type Rule } from '../../rule.ts';
import { bundleOf, likeliestFile } from './bundle.ts';
import { CONVENTIONAL_FOLDERS, isSaidToBeBeside, isStandIn, pathsOf } from './page-paths.ts';
import { IS_USERS, lastSentence, WRITES } from './wording.ts';

const BODY = 'For late fees, read `references/fees.md`.';

export const missingBundledFile: Rule = {
  id: 'missing-bundled-file',
  level: 'warning',
  summary: 'The skill points to a file of its own that it does not ship.',
  explanation:
    'The agent follows the pointer, finds nothing, and then searches or goes on without the material. This is the usual result of copying a SKILL.md without its folder.\n\nAdd the file, correct the path or remove the pointer.\n\nA path counts as the skill\'s own when it starts with `references/`, `resources/`, `assets/`, `scripts/`, `templates/`, `examples/`, a folder that the skill has, or `${CLAUDE_SKILL_DIR}`, or when the sentence places it "in this folder" or "in the skill\'s directory". It is not reported when it exists in the plugin, the project or a skill named beside it, when Git ignores it, or when the sentence makes it an output, an example, optional or a file of the user\'s.',
  bad: { 'skills/billing/SKILL.md': exampleSkill('billing', BODY) },
  good: {
    'skills/billing/SKILL.md': exampleSkill('billing', BODY),
    'skills/billing/references/fees.md': 'Add two percent a month.\n',
  },
  needsIndex: true,
  *body(page, snapshot) {
    const missing: PathMention[] = [];
    const notShipped = new Set<string>();
    for (const { written, resolution } of pathsOf(snapshot, page)) {
      if (written.isLink || resolution.kind !== 'missing' || !looksBundled(snapshot, page, written)) continue;
      const { before, after } = wordsAround(page.file.text, written.span);
      const mention = confirmPath(page, written);
      if (!mention || existsNearby(snapshot, page, mention, after)) continue;
      if (isMadeOrOptional(before, after) || isIgnoredByGit(snapshot, resolution.target))
        notShipped.add(path.posix.normalize(written.path));
      else if (isMeantToExist(snapshot, page, mention, before)) missing.push(mention);
    }
    // What one step writes, another may read.
    for (const mention of missing)
      if (!notShipped.has(path.posix.normalize(mention.path))) yield finding(snapshot, page, mention);
  },
};

/** The user's project may have the other conventional folders too. */
const SKILL_FOLDER = /^(?:references?|resources)$/;

const POINTS =
  /\b(?:see|read|open|load|consult|follow|review|refer to|according to|(?:documented|described|defined|listed|found|details|more|are|is) in|(?:template|checklist) (?:in|at|from)|bundled|included|provided)\b:?(?: (?:the|also|file|script|template))*[\s`*_"(@]*$/i;
const DENIES = /\b(?:no|not|never|don't|without|instead of|no longer)(?: \w+){0,2}[\s`*_"]*$/i;
const INSISTS =
  /\b(?:not|never|don't) (?:skip|ignore|forget|omit|(?:\w+ ){1,3}without(?: \w+ing)?)[\s`*_"]*$/i;
const IS_OPTIONAL =
  /^[^.;]{0,40}\b(?:(?:if|when|where|unless) (?:it |one |they |that file )?(?:is |are )?(?:exists?|present|available|missing|absent)|optional|(?:is|are|will be|gets) (?:auto-?)?(?:created|generated|written)|(?:does not|doesn't) exist)\b|^[`*]* exists\b|^[`*\s]*[をにへ](?:保存|作成|生成|出力|書き)/i;
const ILLUSTRATES =
  /\b(?:[Ee]\.g\.|[Ff]or (?:example|instance)|such as|like|[Tt]ypical(?:ly)?|[Ss]uppose|[Ii]magine|would|might)(?!\w)|\bExamples?\**:|\b[Aa]n? [`*]+$/;
const OPENING_CLAUSE = /^\W*(?:if|when|for)\b[^,]*,(?= (?:see|read|consult|refer to) [\s`*_"@]*$)/i;
const RUNS = /(?:^|\s)(?:python3?|node|bash|sh|pwsh|ruby|uv run|tsx|bun) +["']?$|(?:^|\s)$/;

function firstFolder(written: string): string {
  const start = written.startsWith('./') ? 2 : 0;
  return written.slice(start, Math.max(written.indexOf('/', start), start));
}

function hasFolder({ files }: Snapshot, { skill }: Page, folder: string): boolean {
  return files.list(skill.folder)?.get(folder) === 'folder';
}

function looksBundled(snapshot: Snapshot, page: Page, { path: written, base, span }: WrittenPath): boolean {
  const folder = firstFolder(written);
  if (!base && isSaidToBeBeside(page, span)) return !isStandIn(written);
  if (!base && folder === '') return /^\.\/[a-z][\w-]+\.md$/.test(written) && !isStandIn(written);
  const isOwn =
    base !== undefined ||
    CONVENTIONAL_FOLDERS.has(folder) ||
    (folder === '..' ? written.endsWith('.md') : folder[0] !== '.' && hasFolder(snapshot, page, folder));
  return isOwn && !isStandIn(written);
}

/** In a folder above the skill, or in a skill that is named just before, or later in the paragraph. */
function existsNearby(
  snapshot: Snapshot,
  page: Page,
  { path: written, span, form }: PathMention,
  after: string,
): boolean {
  const { skill } = page;
  const lead = skill.text.slice(
    Math.max(page.start, span.start - (form === 'fence' ? 1200 : 400)),
    span.start,
  );
  const paragraph = `${form === 'fence' ? lead : lead.split('\n#').at(-1)} ${after}`;
  const above = isWithin(snapshot.project, skill.folder) ? foldersUpFrom(skill.folder, snapshot.project) : [];
  const names = paragraph.match(/(?<=[`*$/:])[a-z0-9-]{2,}|[a-z0-9]+(?:-[a-z0-9]+)+|\w+(?= skill)/g) ?? [];
  const named = names.flatMap((name) => snapshot.skillsNamed(name).map(({ folder }) => folder));
  const folders = written.startsWith('..') ? named : [...above, ...named];
  return folders.some((folder) => resolveFrom(snapshot, folder, written).kind === 'found');
}

function isIgnoredByGit({ files, project }: Snapshot, target: string): boolean {
  // Looking for ignore files in folders that do not exist would cost a system call each.
  const firstMissing = [...foldersUpFrom(target, project)].findLast((each) => !files.kindOf(each)) ?? target;
  return isIgnored(rulesAbove(files, project, firstMissing), target, false);
}

function isMadeOrOptional(before: string, after: string): boolean {
  const lastWords = before.slice(-90);
  return (
    IS_OPTIONAL.test(after) || WRITES.test(lastWords) || (DENIES.test(lastWords) && !INSISTS.test(lastWords))
  );
}

function isMeantToExist(snapshot: Snapshot, page: Page, mention: PathMention, before: string): boolean {
  if (mention.base) return !teachesSkillWriting(page);
  const folder = firstFolder(mention.path);
  if (mention.form === 'fence')
    return (
      (SKILL_FOLDER.test(folder) && POINTS.test(before) && !teachesSkillWriting(page)) ||
      isOwnCommand(snapshot, page, mention, before)
    );
  const sentence = lastSentence(before);
  // "For tools like Jira, see …" ends its example at the comma.
  if (ILLUSTRATES.test(sentence.replace(OPENING_CLAUSE, ''))) return false;
  if (isSaidToBeBeside(page, mention.span))
    return !teachesSkillWriting(page) && !isNamedInHeader(page, mention);
  if (POINTS.test(sentence)) return !IS_USERS.test(sentence) || SKILL_FOLDER.test(folder);
  if (folder === '..' || folder === '' || IS_USERS.test(sentence)) return false;
  const heading = headingAbove(page, mention.span.start);
  if (/\b(?:outputs?|deliverables?|artifacts?|generated|creates?d?)\b/i.test(heading)) return false;
  if (hasFolder(snapshot, page, folder)) return !teachesSkillWriting(page) || listsFiles(heading);
  if (listsFiles(heading)) return true;
  const isSkillMaterial = mention.path.endsWith('.md') || (folder === 'scripts' && /\brun\b/i.test(sentence));
  return isSkillMaterial && !teachesSkillWriting(page);
}

/** A header that lists a file does so for an installer, which copies it in. */
function isNamedInHeader({ skill }: Page, mention: PathMention): boolean {
  return skill.text.lastIndexOf(path.posix.basename(mention.path), skill.header.span.end) >= 0;
}

function listsFiles(heading: string): boolean {
  return /\b(?:references?|resources|bundled|assets|scripts|templates|supporting|files)\b/i.test(heading);
}

/** Such a page is full of the paths that other skills might have. */
function teachesSkillWriting({ skill }: Page): boolean {
  return /\bskills?\b/.test(skill.rawName) || skill.text.split('SKILL.md', 6).length > 5;
}

/** Most commands in a fence are the user's. The skill's own lie beside its other scripts, or are named after it. */
function isOwnCommand(
  snapshot: Snapshot,
  page: Page,
  { path: written }: PathMention,
  before: string,
): boolean {
  if (firstFolder(written) !== 'scripts' || !RUNS.test(before) || teachesSkillWriting(page)) return false;
  const words = path.posix.basename(written).split(/[-_.]/);
  const isNamesake = page.skill.rawName.split('-').some((word) => word.length > 2 && words.includes(word));
  return isNamesake || hasFolder(snapshot, page, 'scripts');
}

function finding(snapshot: Snapshot, page: Page, { path: written, span, base }: PathMention): Finding {
  const owner = base === 'plugin' ? 'plugin' : 'skill';
  const message = `The ${owner} does not ship \`${written}\`, so the agent will not find it.`;
  const meant = base === 'plugin' ? undefined : likeliestFile(bundleOf(snapshot, page.skill), written);
  if (!meant) return { span, message, help: 'Add the file, or remove the pointer to it.' };
  const offer = offerToReplace(`Change to \`${meant}\``, page.file, span, meant);
  return { span, message, help: `Did you mean \`${meant}\`?`, offers: [offer] };
}
