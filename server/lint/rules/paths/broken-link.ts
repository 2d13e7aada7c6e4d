import path from 'node:path';
import { resolveFrom } from '../../../catalog/file-references.ts';
import { foldersUpFrom, isWithin, relativePath } from '../../../catalog/paths.ts';
import type { Snapshot } from '../../../catalog/snapshot.ts';
import { confirmPath, type WrittenPath } from '../../../syntax/path-mentions.ts';
import { wordsAround } from '../../../syntax/prose.ts';
import { exampleSkill, offerToReplace, type Finding, type Page, type Rule } from '../../rule.ts';
import { asDestination, bundleOf, likeliestFile, movedFile, only } from './bundle.ts';
import { isStandIn, isTemplate, pathsOf } from './page-paths.ts';

const FEES = { 'skills/billing/references/fees.md': 'Add two percent a month.\n' };

export const brokenLink: Rule = {
  id: 'broken-link',
  level: 'warning',
  summary: 'A relative link leads to no file.',
  explanation:
    "An agent that follows the link finds nothing. Links are checked in SKILL.md and in the Markdown files beside it, relative to the page and then to the skill's folder.\n\nThe fix applies where exactly one file fits: the same name in another folder of the skill, or the same path with more or fewer `../`.\n\nLinks in code, placeholders, links in bundled templates and links that leave the workspace are not reported.",
  bad: { 'skills/billing/SKILL.md': exampleSkill('billing', 'Read [the fees](fees.md).'), ...FEES },
  good: {
    'skills/billing/SKILL.md': exampleSkill('billing', 'Read [the fees](references/fees.md).'),
    ...FEES,
  },
  *page(page, snapshot) {
    for (const { written, resolution } of pathsOf(snapshot, page)) {
      if (!written.isLink || resolution.kind !== 'missing') continue;
      if (!namesAFile(written.path) || isTemplate(page) || isIllustration(page, written)) continue;
      if (confirmPath(page, written)) yield finding(snapshot, page, written, resolution.from);
    }
  },
};

/** `[title](link)` and `[site](example.com/x)` do not. */
function namesAFile(written: string): boolean {
  if (isStandIn(written) || /^(?:www\.|[\w.-]+\.(?:com|org|net|io|dev)(?:\/|$))|@/.test(written))
    return false;
  return /\.[A-Za-z]\w*$|^\.\.?\/./.test(written) || written.endsWith('/');
}

const BLANK = /(?<=[\s*])\[[A-Z][\w ,/-]{3,80}\](?![([])/g;

/** The link is an example, a footnote, or part of a form with `[Blanks]` to fill in. */
function isIllustration({ file }: Page, { span }: WrittenPath): boolean {
  const { before, after } = wordsAround(file.text, span);
  if (/\[\^[^\]]*\]: *$|(?:e\.g\.|for example|such as),? *!?\[[^\]]*\]\($/i.test(before)) return true;
  const nearby = file.text.slice(Math.max(0, span.start - 600), span.end + 600);
  return (nearby.match(BLANK)?.length ?? 0) > 2 || /^\S*\)[-–—: ]+\[[A-Za-z][\w ]{3,}\](?![([])/.test(after);
}

/** Any folder may have one of these, so another of the same name is not the one that was meant. */
const IS_EVERYWHERE = /(?:^|\/)(?:readme|index|skill|license|changelog|contributing)(?:\.\w+)?$/i;

function finding(snapshot: Snapshot, page: Page, written: WrittenPath, from: string): Finding {
  const { span } = written;
  const message = `The link leads to \`${written.path}\`, which does not exist.`;
  const bundle = bundleOf(snapshot, page.skill);
  const inSkill = (file: string | undefined): string | undefined =>
    file && path.join(page.skill.folder, file);
  const leavesSkill = !isWithin(page.skill.folder, path.join(from, written.path));
  const certain =
    atAnotherDepth(snapshot, from, written.path) ??
    (leavesSkill || IS_EVERYWHERE.test(written.path) ? undefined : inSkill(movedFile(bundle, written.path)));
  const target = certain ?? (leavesSkill ? undefined : inSkill(likeliestFile(bundle, written.path)));
  if (!target || target === page.file.path)
    return { span, message, help: 'Add the file, or remove the link.' };
  const text = asDestination(relativePath(from, target) || '.') + (written.path.endsWith('/') ? '/' : '');
  const title = `Change to \`${text}\``;
  const remedy = certain
    ? { fix: { title, edits: [{ span, text }] } }
    : { offers: [offerToReplace(title, page.file, span, text)] };
  return { span, message, help: `Did you mean \`${text}\`?`, ...remedy };
}

function atAnotherDepth(snapshot: Snapshot, from: string, written: string): string | undefined {
  const rest = written.replace(/^(?:\.\.?\/)+/, '');
  if (
    !written.startsWith('../') ||
    rest === '' ||
    (!rest.includes('/') && IS_EVERYWHERE.test(rest)) ||
    !isWithin(snapshot.project, from)
  )
    return undefined;
  const found = [...foldersUpFrom(from, snapshot.project)].flatMap((folder) => {
    const resolution = resolveFrom(snapshot, folder, rest);
    return resolution.kind === 'found' ? [resolution.target] : [];
  });
  return only(found);
}
