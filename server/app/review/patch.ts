// Reading the patches that Git prints.

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

/** One for each file. Only a line feed starts a line: `^` would also match after a carriage return. */
export function splitPatches(diff: string): string[] {
  return diff === '' ? [] : diff.split(/(?<=\n)(?=diff --git )/);
}

/** Puts its number before each line of the new side. A model that has to count lines gets them wrong. */
export function numbered(patch: string): string {
  let next: number | undefined;
  const lines = patch.replace(/\r?\n$/, '').split(/\r?\n/);
  return lines
    .map((line) => {
      const hunk = HUNK.exec(line);
      if (hunk) next = Number(hunk[3]);
      if (hunk || next === undefined) return line;
      return `${String(/^[-\\]/.test(line) ? '' : next++).padStart(5)} ${line}`;
    })
    .join('\n');
}

/** Where a line is after a patch made with no context. Undefined where the patch changes or removes it. */
export function lineAfter(patch: string, line: number): number | undefined {
  let shift = 0;
  for (const text of patch.split('\n')) {
    const [, start, removed = 1, , added = 1] = HUNK.exec(text) ?? [];
    if (start === undefined) continue;
    // A hunk that removes nothing gives the line that it follows.
    const first = Number(start) + (Number(removed) === 0 ? 1 : 0);
    if (line < first) break;
    if (line < first + Number(removed)) return undefined;
    shift += Number(added) - Number(removed);
  }
  return line + shift;
}
