import { printable, terminalColours } from '../output.ts';
import { formatPlace, fullMessage, placeOf, type Report } from './report.ts';
import { formatSummary } from './text.ts';

/** Workflow commands, which GitHub Actions turns into annotations. */
export function formatGithub(report: Report): string {
  const commands = report.diagnostics.map((diagnostic) => {
    const place = placeOf(report, diagnostic);
    const { path, line, column, endLine, endColumn } = place;
    const properties = {
      title: `skillwright (${diagnostic.rule})`,
      file: printable(path),
      line,
      endLine,
      // An annotation of several lines may have no columns.
      ...(line === endLine && { col: column, endColumn }),
    };
    const list = Object.entries(properties).map(
      ([key, value]) => `${key}=${escape(String(value), /[%:,]/g)}`,
    );
    // The log shows the message alone, so it names the place too.
    const message = `${printable(formatPlace(place))}: ${fullMessage(diagnostic)}`;
    return `::${diagnostic.severity} ${list.join(',')}::${escape(message, /%/g)}`;
  });
  return [...commands, formatSummary(report, terminalColours())].join('\n');
}

/** For text that has no line ends left. */
function escape(text: string, marks: RegExp): string {
  return text.replace(marks, encodeURIComponent);
}
