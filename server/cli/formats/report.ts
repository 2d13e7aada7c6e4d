import type { CheckResult } from '../../app/check.ts';
import { rangeOf } from '../../app/positions.ts';
import { relativePath } from '../../catalog/paths.ts';
import { fingerprintOf, hash } from '../../lint/fingerprint.ts';
import type { Diagnostic } from '../../lint/lint.ts';
import { maskSecrets } from '../../syntax/secrets.ts';
import type { Span } from '../../syntax/span.ts';
import type { TextFile } from '../../syntax/text-file.ts';
import { printable } from '../output.ts';

/** What a format prints. */
export interface Report extends CheckResult {
  /** Paths are relative to this folder. */
  readonly base: string;
  /** Whether a folder was searched, and not only files named. */
  readonly hasSearched: boolean;
}

/** Lines and columns count from 1; the end is just past the span. */
export interface Place {
  readonly path: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export function placeOf({ base }: Report, { file, span }: { file: TextFile; span: Span }): Place {
  const { start, end } = rangeOf(file, span);
  return {
    path: relativePath(base, file.path),
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}

export function formatPlace({ path, line, column }: Place): string {
  return `${path}:${line}:${column}`;
}

/** One line of text that may come from a file, fit to be shown in a log. */
export function quoted(text: string): string {
  return printable(maskSecrets(text));
}

/** Where a rule gives no help, the change that an editor would offer stands in. */
export function wayOut({ help, fix, offers }: Diagnostic): string | undefined {
  const change = fix ?? offers?.[0];
  return help ?? (change && `${change.title}.`);
}

/** The message and the way out, for formats that have one field for both. */
export function fullMessage(diagnostic: Diagnostic): string {
  const { message } = diagnostic;
  const help = wayOut(diagnostic);
  return quoted(help ? `${message} ${help}` : message);
}

/** Gives each finding of a report, taken in order, an id of its own that outlasts moved lines. */
export function createIdentifier(report: Report): (diagnostic: Diagnostic) => string {
  const counts = new Map<string, number>();
  return (diagnostic) => {
    const path = relativePath(report.base, diagnostic.file.path);
    const id = hash(path) + hash(diagnostic.rule) + fingerprintOf(diagnostic).marked;
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    return `${id}:${count}`;
  };
}

/** JSON that is safe on a terminal too: it also escapes the controls that `JSON.stringify` lets through. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, undefined, 2).replace(
    /[\x7F-\x9F\u2028-\u202E\u2066-\u2069]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
