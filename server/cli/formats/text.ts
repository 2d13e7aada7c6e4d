import { formatCount } from '../../../shared/count.ts';
import { plural } from '../../../shared/plural.ts';
import type { Diagnostic } from '../../lint/lint.ts';
import { memoize } from '../../syntax/memo.ts';
import { maskSecrets } from '../../syntax/secrets.ts';
import { lineAround } from '../../syntax/span.ts';
import type { TextFile } from '../../syntax/text-file.ts';
import { displayWidth, printable, terminalColours, type Colours } from '../output.ts';
import { formatPlace, placeOf, quoted, wayOut, type Place, type Report } from './report.ts';

const EXCERPT_WIDTH = 110;
const EXCERPT_LEAD = 30;
const MOST_RELATED_PLACES = 5;

// Masked whole, as a secret that is cut to the window would no longer be recognised.
const maskedText = memoize((file: TextFile) => maskSecrets(file.text));

export function formatText(report: Report): string {
  const colours = terminalColours();
  const blocks = report.diagnostics.map((diagnostic) => formatDiagnostic(report, diagnostic, colours));
  return [...blocks, formatSummary(report, colours)].join('\n\n');
}

function formatDiagnostic(report: Report, diagnostic: Diagnostic, colours: Colours): string {
  const { bold, blue, red, yellow } = colours;
  const { severity, rule, message, related = [] } = diagnostic;
  const help = wayOut(diagnostic);
  const paint = severity === 'error' ? red : yellow;
  const place = placeOf(report, diagnostic);
  const gutter = ' '.repeat(String(place.line).length);
  const note = (label: string, text: string): string =>
    `${gutter} ${blue('=')} ${bold(label)}: ${quoted(text)}`;
  const { source, marks } = excerpt(diagnostic, place);
  const unlisted = related.length - MOST_RELATED_PLACES;
  return [
    `${bold(paint(`${severity}[${rule}]`))}: ${bold(quoted(message))}`,
    `${gutter}${blue('-->')} ${printable(formatPlace(place))}`,
    ...(source.trim()
      ? [`${blue(`${place.line} |`)} ${source}`, `${gutter} ${blue('|')} ${paint(marks)}`]
      : []),
    ...related
      .slice(0, MOST_RELATED_PLACES)
      .map((each) => note('note', `${each.message}: ${formatPlace(placeOf(report, each))}`)),
    ...(unlisted > 0 ? [note('note', `and ${plural(unlisted, 'more place')}`)] : []),
    ...(help ? [note('help', help)] : []),
  ].join('\n');
}

/** The span's first line, cut to a window around it, and the marks that go below. */
function excerpt({ file, span }: Diagnostic, { column }: Place): { source: string; marks: string } {
  const text = maskedText(file);
  // Only this far, as one huge line can have thousands of findings.
  const ahead = lineAround(text.slice(span.start, span.start + EXCERPT_WIDTH + 2), 0);
  const line = { start: span.start - column + 1, end: span.start + ahead.end };
  const fitsUncut = Math.min(span.end, line.end) - line.start <= EXCERPT_WIDTH;
  const start = fitsUncut ? line.start : Math.max(line.start, span.start - EXCERPT_LEAD);
  const end = Math.min(line.end, start + EXCERPT_WIDTH);
  const before = (start > line.start ? '…' : '') + text.slice(start, span.start);
  const marked = text.slice(span.start, Math.min(span.end, end));
  return {
    source: printable(before + text.slice(span.start, end) + (end < line.end ? '…' : '')),
    marks: ' '.repeat(displayWidth(before)) + '^'.repeat(Math.max(displayWidth(marked), 1)),
  };
}

export function formatSummary(report: Report, { bold, green, red, yellow }: Colours): string {
  const { files, documents, diagnostics, accepted } = report;
  if (isEmpty(report)) return describeEmpty(report);
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const warnings = diagnostics.length - errors;
  const fixable = diagnostics.filter(({ fix }) => fix).length;
  const counts = [
    errors > 0 && red(plural(errors, 'error')),
    warnings > 0 && yellow(plural(warnings, 'warning')),
  ];
  const outcome =
    counts.filter(Boolean).join(', ') || green(accepted > 0 ? 'no new problems' : 'no problems');
  return [
    bold(`Checked ${files > 0 ? plural(files, 'skill') : plural(documents, 'file')}: ${outcome}.`),
    ...(accepted > 0 ? [`The baseline hides ${plural(accepted, 'finding')}.`] : []),
    ...(report.stale > 0 ? [describeStale(report)] : []),
    ...(fixable > 0 ? [`\`--fix\` can fix ${formatCount(fixable)}.`] : []),
  ].join(' ');
}

export function describeStale({ stale, diagnostics }: Report): string {
  const gone = `${plural(stale, 'finding')} of the baseline ${stale === 1 ? 'is' : 'are'} gone`;
  // An update would accept the new findings too.
  return diagnostics.length > 0 ? `${gone}.` : `${gone}: run \`--update-baseline\`.`;
}

export function isEmpty({ files, documents, diagnostics, hasSearched }: Report): boolean {
  return hasSearched ? files + diagnostics.length === 0 : documents === 0;
}

export function describeEmpty({ hasSearched }: Report): string {
  return hasSearched
    ? 'No skills found: there is no SKILL.md here that is not ignored.'
    : 'No skills found: the given files are ignored, or are no SKILL.md, bundled Markdown, manifest or composer.';
}
