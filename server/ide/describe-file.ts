import { targetKindOf } from '../catalog/files.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { code, codeBlock, paragraph, type Markup } from '../syntax/markup.ts';
import { maskSecrets } from '../syntax/secrets.ts';
import { anchorsAt } from './definition.ts';
import { displayPath } from './describe.ts';
import { describeTokens, estimateTokens } from './token-cost.ts';

const PREVIEW_LINES = 12;
const PREVIEW_COLUMNS = 160;

/** Where a file is, and for Markdown its cost and its first lines, or those below the anchor's heading. */
export function describeFile(snapshot: Snapshot, target: string, anchor?: string): Markup {
  const where = code(displayPath(snapshot, target));
  const isPage = /\.md$/i.test(target) && targetKindOf(snapshot.files, target) === 'file';
  const text = isPage ? snapshot.files.read(target)?.text : undefined;
  if (!text) return [paragraph(where)];
  const start = (anchor && anchorsAt(snapshot, target).get(anchor.toLowerCase())?.start) || 0;
  const lines = maskSecrets(text.slice(start, start + 10_000))
    .trim()
    .split(/\r?\n/, PREVIEW_LINES);
  return [
    paragraph(where, ` (${describeTokens(estimateTokens(text))})`),
    codeBlock(
      lines
        .map((line) => line.slice(0, PREVIEW_COLUMNS))
        .join('\n')
        .trimEnd(),
      'markdown',
    ),
  ];
}
