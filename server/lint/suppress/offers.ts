import type { Document } from '../../catalog/documents.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { applyEdits, lineAround, lineEndOf, spanAt, spanHolding, type TextEdit } from '../../syntax/span.ts';
import { lintWithoutBaseline, type Diagnostic } from '../lint.ts';
import type { Offer } from '../rule.ts';
import { withVersions } from '../settle.ts';
import { commentRegions, DIRECTIVE_PREFIX, type Directive } from './comments.ts';
import { unusedSuppression } from './unused-suppression.ts';

/** The edits that silence a finding: on its line, and in its file. Each is offered only where it works. */
export function suppressionOffers(
  snapshot: Snapshot,
  document: Document,
  { rule, span }: Diagnostic,
): Offer[] {
  const { file } = document;
  if (file.fault || rule === unusedSuppression.id) return [];
  const offer = (place: string, edit: TextEdit | undefined): Offer[] =>
    edit && works(snapshot, document, edit, rule)
      ? [{ title: `Suppress \`${rule}\` ${place}`, changes: [{ kind: 'edit', file, edits: [edit] }] }]
      : [];
  return [
    ...offer('on this line', lineEdit(document, rule, span.start)),
    ...offer('in this file', fileEdit(document, rule)),
  ];
}

function lineEdit(document: Document, rule: string, offset: number): TextEdit | undefined {
  const { text } = document.file;
  const { yaml, markdown } = commentRegions(document);
  if (yaml && offset < yaml.span.end) {
    // Above a top-level key, a comment cannot become part of a value.
    const entries = yaml.root.kind === 'map' ? yaml.root.entries : [];
    const entry = entries.findLast(({ keySpan }) => keySpan.start <= offset);
    const comment = yamlComment('disable-next-line', rule);
    return entry && insertLine(text, lineAround(text, entry.keySpan.start).start, comment);
  }
  if (!markdown || (document.kind === 'skill' && document.skill.header.state !== 'closed')) return undefined;
  const line = lineAround(text, spanHolding(markdown.code, offset)?.start ?? offset);
  const source = text.slice(line.start, line.end);
  const indent = /^[ \t>]*/.exec(source)?.[0] ?? '';
  // A line of its own would end a table.
  if (source[indent.length] === '|')
    return { span: spanAt(line.end, 0), text: ` ${markdownComment('disable-line', rule)}` };
  return insertLine(text, line.start, indent + markdownComment('disable-next-line', rule));
}

/** In the header where there is one, since that is no part of the prompt. */
function fileEdit(document: Document, rule: string): TextEdit {
  const { text } = document.file;
  if (document.kind === 'sidecar') return insertLine(text, 0, yamlComment('disable-file', rule));
  if (document.kind === 'skill' && document.skill.header.state === 'closed')
    return insertLine(text, document.skill.header.span.start, yamlComment('disable-file', rule));
  const gap = lineEndOf(text).repeat(text.endsWith('\n') ? 1 : 2);
  return insertLine(text, text.length, gap + markdownComment('disable-file', rule));
}

function insertLine(text: string, offset: number, line: string): TextEdit {
  return { span: spanAt(offset, 0), text: line + lineEndOf(text) };
}

function yamlComment(directive: Directive, rule: string): string {
  return `# ${DIRECTIVE_PREFIX}${directive} ${rule}`;
}

function markdownComment(directive: Directive, rule: string): string {
  return `<!-- ${DIRECTIVE_PREFIX}${directive} ${rule} -->`;
}

/** Whether the edit takes a finding of this rule away, brings no other, and leaves what loads as it was. */
function works(snapshot: Snapshot, document: Document, edit: TextEdit, rule: string): boolean {
  const { file } = document;
  const edited = { ...file, text: applyEdits(file.text, [edit]) };
  const after = snapshot.with({ files: withVersions(snapshot.files, [edited]) });
  const changed = after.documentAt(file.path);
  if (!changed || loadedOf(changed) !== loadedOf(document)) return false;
  const [was, is] = [lintWithoutBaseline(snapshot, document), lintWithoutBaseline(after, changed)];
  const count = (findings: readonly Diagnostic[]): number =>
    findings.filter((each) => each.rule === rule).length;
  return count(is) < count(was) && was.length - is.length === count(was) - count(is);
}

function loadedOf(document: Document): string {
  if (document.kind !== 'skill') return '';
  const { loadFault, rawName, metadata, declarations, injections } = document.skill;
  return JSON.stringify([loadFault, rawName, metadata.description, declarations.length, injections.length]);
}
