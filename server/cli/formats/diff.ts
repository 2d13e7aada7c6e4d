import { structuredPatch } from 'diff';
import { relativePath } from '../../catalog/paths.ts';
import type { FixedFile } from '../../lint/settle.ts';
import { maskSecrets } from '../../syntax/secrets.ts';
import { savedText, type TextFile } from '../../syntax/text-file.ts';
import { printable, terminalColours } from '../output.ts';

/** A unified diff. In a pipe it is one that `git apply` takes, unless a line had to be masked. */
export function formatDiff(base: string, fixed: readonly FixedFile[]): string {
  const { bold, cyan, green, red } = terminalColours();
  const paint = (line: string): string =>
    line[0] === '+' ? green(line) : line[0] === '-' ? red(line) : line;
  const masked = (file: TextFile): string => maskSecrets(savedText(file));
  const lines = fixed.flatMap(({ before, after }) => {
    const name = printable(relativePath(base, before.path));
    // The tab tells `patch` where a name with blanks ends.
    const label = name.includes(' ') ? `${name}\t` : name;
    const { hunks } = structuredPatch('', '', masked(before), masked(after), '', '', { context: 3 });
    return [
      bold(`--- a/${label}`),
      bold(`+++ b/${label}`),
      ...hunks.flatMap((hunk) => [
        cyan(`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`),
        ...hunk.lines.map((line) => paint(quotedForPatch(line))),
      ]),
    ];
  });
  return lines.join('\n');
}

/** Keeps what a patch needs and a terminal takes no harm from. There, a byte order mark is made visible. */
function quotedForPatch(line: string): string {
  const content = line.replace(/\r$/, '');
  const runs = process.stdout.isTTY ? /[^\t]+/g : /[^\t\uFEFF\u200B]+/g;
  return content.replace(runs, printable) + line.slice(content.length);
}
