import { slug } from 'github-slugger';
import { markdownOf } from '../../../catalog/documents.ts';
import { nearestName } from '../../../catalog/nearest-name.ts';
import type { Snapshot } from '../../../catalog/snapshot.ts';
import { anchorsOf } from '../../../syntax/anchors.ts';
import { memoize } from '../../../syntax/memo.ts';
import { confirmPath } from '../../../syntax/path-mentions.ts';
import type { Span } from '../../../syntax/span.ts';
import type { TextFile } from '../../../syntax/text-file.ts';
import { exampleSkill, offerToReplace, type Finding, type Page, type Rule } from '../../rule.ts';
import { only } from './bundle.ts';
import { isStandIn, isTemplate, pathsOf } from './page-paths.ts';

export const brokenAnchor: Rule = {
  id: 'broken-anchor',
  level: 'warning',
  summary: 'A link leads to a heading that does not exist.',
  explanation:
    'The section was renamed or removed, so the agent is sent to material that is not there. Anchors are checked in SKILL.md and in the Markdown files beside it.\n\nRenderers disagree about punctuation and emoji in anchors, and an agent finds the section either way. So only letters and digits are compared. `id` and `name` attributes, `{#id}` and line anchors such as `#L10` count too.\n\nThe fix applies where exactly one heading differs only by its number.',
  bad: { 'skills/billing/SKILL.md': exampleSkill('billing', 'See [the fees](#fines).\n\n## Late fees') },
  good: { 'skills/billing/SKILL.md': exampleSkill('billing', 'See [the fees](#late-fees).\n\n## Late fees') },
  *page(page, snapshot) {
    for (const { written, resolution } of pathsOf(snapshot, page)) {
      const { anchor } = written;
      if (!anchor || resolution.kind !== 'found' || !/\.md$/i.test(resolution.target)) continue;
      const target = snapshot.files.read(resolution.target);
      if (!target || target.fault || isWrittenIn(target, anchor.name)) continue;
      if (/^(?:L\d|top$|readme$)/.test(anchor.name) || isStandIn(anchor.name) || isTemplate(page)) continue;
      const anchors = parsedAnchors(snapshot, target);
      if (anchors.has(essence(anchor.name)) || !confirmPath(page, written)) continue;
      yield finding(page, written.path, anchor, anchors);
    }
  },
};

function essence(words: string): string {
  return words.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}

const headingLines = memoize(({ text }: TextFile) => new Set(`\n${text}`.match(/\n#.*/g)?.map(essence)));
const explicitIds = memoize(
  ({ text }: TextFile) => new Set(text.match(/(?<=\b(?:id|name)=["']?|\{#)[^\s"'>}]+/g)?.map(essence)),
);

/** The agent reads the file as text, where any line that looks like the heading will do. */
function isWrittenIn(file: TextFile, name: string): boolean {
  const wanted = essence(name.replace(/^user-content-/, ''));
  return wanted === '' || headingLines(file).has(wanted) || explicitIds(file).has(wanted);
}

const byEssence = memoize(
  (anchors: ReturnType<typeof anchorsOf>) =>
    new Map([...anchors.keys()].map((each) => [essence(each), each])),
);

function parsedAnchors(snapshot: Snapshot, file: TextFile): ReadonlyMap<string, string> {
  const document = snapshot.documentAt(file.path);
  return byEssence(anchorsOf(document?.kind === 'skill' ? document.skill.markdown : markdownOf(file)));
}

/** Each broken link is compared with each heading. */
const MOST_CANDIDATES = 500;

function finding(
  page: Page,
  file: string,
  { name, span }: { name: string; span: Span },
  anchors: ReadonlyMap<string, string>,
): Finding {
  const message = `${file ? `\`${file}\`` : 'This page'} has no heading for \`#${name}\`.`;
  const all = anchors.size > MOST_CANDIDATES ? [] : [...anchors.values()];
  const wanted = slug(name).replace(/^[\d-]+/, '');
  const renumbered = wanted && only(all.filter((each) => each.replace(/^[\d-]+/, '') === wanted));
  const text =
    renumbered || (wanted && only(all.filter((each) => each.includes(wanted)))) || nearestName(name, all);
  if (!text) return { span, message, help: 'Link to a heading that exists, or remove the link.' };
  const title = `Change to \`#${text}\``;
  const remedy = renumbered
    ? { fix: { title, edits: [{ span, text }] } }
    : { offers: [offerToReplace(title, page.file, span, text)] };
  return { span, message, help: `Did you mean \`#${text}\`?`, ...remedy };
}
