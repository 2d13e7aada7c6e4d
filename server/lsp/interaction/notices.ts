import { DiagnosticSeverity, type Diagnostic } from 'vscode-languageserver';
import { groupBy } from '../../catalog/group.ts';
import type { Notice } from '../../prepare/user-interface.ts';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

/** The protocol takes a column past the end of a line as its end. */
const LINE_END = 100_000;

/** Diagnostics that do not come from the linter. They are published along with its own. */
export class Notices {
  readonly #groups = new Map<string, ReadonlyMap<string, readonly Notice[]>>();
  readonly #onChange: (path: string) => void;

  constructor(onChange: (path: string) => void) {
    this.#onChange = onChange;
  }

  set(group: string, notices: readonly Notice[]): void {
    const byPath = groupBy(notices, ({ path }) => path);
    const touched = new Set([...(this.#groups.get(group)?.keys() ?? []), ...byPath.keys()]);
    if (notices.length > 0) this.#groups.set(group, byPath);
    else this.#groups.delete(group);
    for (const path of touched) this.#onChange(path);
  }

  in(path: string): Diagnostic[] {
    return [...this.#groups.values()]
      .flatMap((byPath) => byPath.get(path) ?? [])
      .map(({ line, endLine = line, severity, code, message }) => ({
        range: { start: { line: line - 1, character: 0 }, end: { line: endLine - 1, character: LINE_END } },
        severity: SEVERITIES[severity],
        source: 'skillwright',
        code,
        message,
      }));
  }
}
