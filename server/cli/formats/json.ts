import { placeOf, toJson, type Report } from './report.ts';

export function formatJson(report: Report): string {
  const diagnostics = report.diagnostics.map((diagnostic) => {
    const { rule, severity, message, help, fix, hosts, related } = diagnostic;
    const { path, ...position } = placeOf(report, diagnostic);
    const places = related?.map((place) => ({ ...placeOf(report, place), message: place.message }));
    return {
      path,
      rule,
      severity,
      message,
      help,
      ...position,
      fixable: fix !== undefined,
      hosts,
      related: places,
    };
  });
  return toJson({ files: report.files, diagnostics });
}
