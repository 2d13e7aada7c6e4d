import { plainTextOf, toPlainText } from '../syntax/markup.ts';
import { markupOf, type Report } from '../syntax/report.ts';
import { displayWidth, printable, terminalColours } from './output.ts';

/** A report for a terminal or a pipe. */
export function reportText({ title, sections }: Report): string {
  const { bold } = terminalColours();
  const blocks = sections.flatMap(markupOf).map((block) => {
    if (block.type === 'table')
      return alignColumns(
        block.children.map((row) => row.children.map((cell) => printable(plainTextOf(cell)))),
      );
    const text = toPlainText([block]).split('\n').map(printable).join('\n');
    return block.type === 'heading' ? bold(text) : text;
  });
  return [bold(printable(title)), ...blocks].join('\n\n');
}

function alignColumns(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, displayWidth(cell))));
  const padded = (cell: string, column: number): string =>
    cell + ' '.repeat((widths[column] as number) - displayWidth(cell));
  return rows.map((row) => row.map(padded).join('  ').trimEnd()).join('\n');
}
