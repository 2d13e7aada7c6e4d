import { messageOf } from '../../shared/failure.ts';
import { markdownOf, type Document } from '../catalog/documents.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { FILE_START } from '../syntax/span.ts';
import type { TextFile } from '../syntax/text-file.ts';
import type { Finding, Page, Rule, Severity } from './rule.ts';
import { RULES } from './rules/index.ts';

export interface Diagnostic extends Finding {
  readonly file: TextFile;
  readonly rule: string;
  readonly severity: Severity;
}

/** Everything that is wrong with one document, in the order of its text. */
export function lintDocument(snapshot: Snapshot, document: Document): Diagnostic[] {
  const { file } = document;
  const page = pageOf(document);
  const diagnostics: Diagnostic[] = [];
  for (const rule of RULES) {
    const configured = snapshot.settings.rules?.[rule.id];
    const level = configured ?? rule.level;
    if (level === 'off' || (rule.needsIndex && !snapshot.isIndexed)) continue;
    const report = (findings: Iterable<Finding> = []): void => {
      for (const finding of findings) {
        const severity = configured ? level : (finding.severity ?? level);
        diagnostics.push({ ...finding, file, rule: rule.id, severity });
      }
    };
    try {
      report(checkDocument(rule, document, snapshot));
      if (page) report(rule.page?.(page, snapshot));
    } catch (error) {
      report([
        { span: FILE_START, message: `skillwright failed to apply this rule here: ${messageOf(error)}` },
      ]);
    }
  }
  return diagnostics.sort((a, b) => a.span.start - b.span.start);
}

export function pageOf(document: Document): Page | undefined {
  const { file } = document;
  if (file.fault) return undefined;
  if (document.kind === 'bundled')
    return { file, start: 0, skill: document.skill, markdown: () => markdownOf(file) };
  if (document.kind !== 'skill') return undefined;
  const { skill } = document;
  return { file, start: skill.header.bodyStart, skill, markdown: () => skill.markdown };
}

function checkDocument(rule: Rule, document: Document, snapshot: Snapshot): Iterable<Finding> | undefined {
  if (document.kind === 'skill') return rule.skill?.(document.skill, snapshot);
  if (document.kind === 'bundled' || document.kind === 'guide') return undefined;
  return rule[document.kind]?.(document.file, snapshot);
}
