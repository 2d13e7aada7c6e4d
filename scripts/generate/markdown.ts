export function generatedPage(source: string, ...blocks: string[]): string {
  return `<!-- \`npm run generate\` writes this page from ${source}. -->\n\n${blocks.join('\n\n')}\n`;
}

/** The cells are Markdown of our own. */
export function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [line(head), `|${'---|'.repeat(head.length)}`, ...rows.map(line)].join('\n');
}
