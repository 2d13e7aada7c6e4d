import { maskSecrets } from '../../syntax/secrets.ts';
import { placeOf, toJson, wayOut, type Report } from './report.ts';

export function formatJson(report: Report): string {
  const diagnostics = report.diagnostics.map((diagnostic) => {
    const { rule, severity, message, fix, hosts, related } = diagnostic;
    const help = wayOut(diagnostic);
    const { path, ...position } = placeOf(report, diagnostic);
    const places = related?.map((place) => ({
      ...placeOf(report, place),
      message: maskSecrets(place.message),
    }));
    return {
      path,
      rule,
      severity,
      message: maskSecrets(message),
      help: help && maskSecrets(help),
      ...position,
      fixable: fix !== undefined,
      hosts,
      related: places,
    };
  });
  return toJson({ files: report.files, diagnostics });
}
