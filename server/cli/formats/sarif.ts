import { pathToFileURL } from 'node:url';
import type { Log, PhysicalLocation, ReportingDescriptor, Result } from 'sarif';
import { version } from '../../../package.json';
import { isWithin } from '../../catalog/paths.ts';
import type { RelatedPlace, Rule } from '../../lint/rule.ts';
import { rulePage } from '../../lint/rule-page.ts';
import { RULES } from '../../lint/rules/index.ts';
import { createIdentifier, fullMessage, placeOf, quoted, toJson, type Report } from './report.ts';

const SCHEMA = 'https://json.schemastore.org/sarif-2.1.0.json';
const BASE_ID = '%SRCROOT%';

export function formatSarif(report: Report): string {
  const reported = new Set(report.diagnostics.map(({ rule }) => rule));
  const rules = RULES.filter(({ id }) => reported.has(id));
  const identify = createIdentifier(report);
  const results = report.diagnostics.map((diagnostic): Result => ({
    ruleId: diagnostic.rule,
    ruleIndex: rules.findIndex(({ id }) => id === diagnostic.rule),
    level: diagnostic.severity,
    message: { text: literal(fullMessage(diagnostic)) },
    locations: [{ physicalLocation: locate(report, diagnostic) }],
    relatedLocations: diagnostic.related?.map((place, id) => ({
      id,
      physicalLocation: locate(report, place),
      message: { text: literal(quoted(place.message)) },
    })),
    partialFingerprints: { 'skillwright/v1': identify(diagnostic) },
    properties: diagnostic.hosts && { hosts: diagnostic.hosts },
  }));
  const log: Log = {
    $schema: SCHEMA,
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'skillwright', semanticVersion: version, rules: rules.map(describeRule) } },
        originalUriBaseIds: { [BASE_ID]: { uri: pathToFileURL(`${report.base}/`).href } },
        columnKind: 'utf16CodeUnits',
        newlineSequences: ['\r\n', '\n', '\r'],
        results,
      },
    ],
  };
  return toJson(log);
}

function describeRule(rule: Rule): ReportingDescriptor {
  const page = rulePage(rule);
  return {
    id: rule.id,
    shortDescription: { text: rule.summary },
    fullDescription: { text: rule.explanation.split('\n')[0] ?? rule.summary },
    help: { text: page, markdown: page },
    defaultConfiguration: rule.level === 'off' ? { enabled: false } : { level: rule.level },
  };
}

function locate(report: Report, place: RelatedPlace): PhysicalLocation {
  const { path, line, column, endLine, endColumn } = placeOf(report, place);
  return {
    // SARIF allows no `..` in a file's URI, and another drive has no relative path at all.
    artifactLocation: isWithin(report.base, place.file.path)
      ? { uri: path.split('/').map(encodeURIComponent).join('/'), uriBaseId: BASE_ID }
      : { uri: pathToFileURL(place.file.path).href },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  };
}

/** In a SARIF message, `{0}` is a placeholder and `[text](target)` a link. */
function literal(text: string): string {
  const unlinked = text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text;
  return unlinked.replace(/[{}]/g, '$&$&');
}
