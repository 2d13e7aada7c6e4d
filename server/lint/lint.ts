import { messageOf } from '../../shared/failure.ts';
import { markdownOf, type Document } from '../catalog/documents.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { memoize } from '../syntax/memo.ts';
import { FILE_START } from '../syntax/span.ts';
import type { TextFile } from '../syntax/text-file.ts';
import { newFindings } from './baseline.ts';
import type { Check, Finding, Page, Rule, Severity } from './rule.ts';
import { RULES } from './rules/index.ts';
import { silences, suppressionsOf, type Suppression } from './suppress/comments.ts';
import {
  describeExcess,
  findUnused,
  unusedSuppression,
  type RuleState,
} from './suppress/unused-suppression.ts';

export interface Diagnostic extends Finding {
  readonly file: TextFile;
  readonly rule: string;
  readonly severity: Severity;
}

export type Linter = (snapshot: Snapshot, document: Document) => Diagnostic[];

/** What is wrong with one document and is neither suppressed nor in the baseline, in the order of its text. */
export function lintDocument(snapshot: Snapshot, document: Document): Diagnostic[] {
  return newFindings(snapshot, lintWithoutBaseline(snapshot, document));
}

export function lintWithoutBaseline(snapshot: Snapshot, document: Document): Diagnostic[] {
  const { file } = document;
  const page = pageOf(document);
  const found: Diagnostic[] = [];
  const checks = appliedChecks(snapshot);
  const apply = <Subject>(applied: readonly AppliedCheck<Subject>[], subject: Subject): void => {
    for (const { rule, check } of applied) {
      try {
        for (const finding of check(subject, snapshot))
          found.push(toDiagnostic(snapshot, file, rule, finding));
      } catch (error) {
        const message = `skillwright failed to apply this rule here: ${messageOf(error)}`;
        found.push(toDiagnostic(snapshot, file, rule, { span: FILE_START, message }));
      }
    }
  };
  if (document.kind === 'skill') apply(checks.skill, document.skill);
  else if (document.kind !== 'bundled' && document.kind !== 'guide') apply(checks[document.kind], file);
  if (page) apply(checks.page, page);
  if (page && document.kind === 'skill') apply(checks.body, page);
  return applySuppressions(snapshot, document, found).sort((a, b) => a.span.start - b.span.start);
}

interface AppliedCheck<Subject> {
  readonly rule: Rule;
  readonly check: Check<Subject>;
}

/** Sorted out once for a snapshot, not for each of thousands of files. */
const appliedChecks = memoize((snapshot: Snapshot) => {
  const rules = RULES.filter((rule) => stateOf(snapshot, rule) === 'applied');
  const collect = <Subject>(checkOf: (rule: Rule) => Check<Subject> | undefined): AppliedCheck<Subject>[] =>
    rules.flatMap((rule) => {
      const check = checkOf(rule);
      return check ? { rule, check } : [];
    });
  return {
    skill: collect((rule) => rule.skill),
    page: collect((rule) => rule.page),
    body: collect((rule) => rule.body),
    composer: collect((rule) => rule.composer),
    manifest: collect((rule) => rule.manifest),
    hooks: collect((rule) => rule.hooks),
    sidecar: collect((rule) => rule.sidecar),
  };
});

function stateOf({ settings, isIndexed }: Snapshot, rule: Rule): RuleState {
  if ((settings.rules?.[rule.id] ?? rule.level) === 'off') return 'off';
  return rule.needsIndex && !isIndexed ? 'waiting' : 'applied';
}

function toDiagnostic({ settings }: Snapshot, file: TextFile, rule: Rule, finding: Finding): Diagnostic {
  const level = settings.rules?.[rule.id] ?? finding.severity ?? rule.level;
  return { ...finding, file, rule: rule.id, severity: level === 'error' ? 'error' : 'warning' };
}

/** Drops the findings that a comment silences, and adds one for each comment that silences none. */
function applySuppressions(snapshot: Snapshot, document: Document, found: Diagnostic[]): Diagnostic[] {
  const { inForce, excess } = suppressionsOf(document);
  if (inForce.length === 0 && !excess) return found;
  // The narrowest comment gets the credit for a finding.
  const widthOf = ({ reach }: Suppression): number => (reach ? reach.end - reach.start : 0);
  const comments = inForce
    .sort((a, b) => widthOf(a) - widthOf(b))
    .map((comment) => ({ comment, silenced: new Set<string>() }));
  const isLeft = ({ rule, span }: Diagnostic): boolean =>
    !comments.find(({ comment }) => silences(comment, rule, span.start))?.silenced.add(rule);
  const left = found.filter(isLeft);
  if (stateOf(snapshot, unusedSuppression) !== 'applied') return left;
  const { file } = document;
  const states = new Map(RULES.map((rule) => [rule.id, stateOf(snapshot, rule)]));
  const unused = comments.flatMap(({ comment, silenced }) => [
    ...findUnused(file, comment, silenced, states),
  ]);
  if (excess) unused.push(describeExcess(excess));
  return [...left, ...unused.map((finding) => toDiagnostic(snapshot, file, unusedSuppression, finding))];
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
