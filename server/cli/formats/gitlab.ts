import { createIdentifier, fullMessage, placeOf, toJson, type Report } from './report.ts';

/** A Code Quality report. GitLab merges findings of one fingerprint, and compares branches by them. */
export function formatGitlab(report: Report): string {
  const identify = createIdentifier(report);
  return toJson(
    report.diagnostics.map((diagnostic) => {
      const { path, line, endLine } = placeOf(report, diagnostic);
      return {
        description: fullMessage(diagnostic),
        check_name: diagnostic.rule,
        fingerprint: identify(diagnostic),
        severity: diagnostic.severity === 'error' ? 'major' : 'minor',
        location: { path, lines: { begin: line, end: endLine } },
      };
    }),
  );
}
