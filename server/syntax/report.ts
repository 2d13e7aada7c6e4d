import { heading, table, toMarkdownText, type Inline, type Markup } from './markup.ts';

/** A command of the table, with its input. The workspace is the report's own. */
export interface ReportAction {
  readonly title: string;
  readonly command: string;
  readonly input?: object;
}

export interface ReportRow {
  readonly cells: readonly (Inline | readonly Inline[])[];
  readonly actions?: readonly ReportAction[];
}

export type ReportSection =
  | { readonly markup: Markup; readonly actions?: readonly ReportAction[] }
  | { readonly columns: readonly string[]; readonly rows: readonly ReportRow[] };

/** A page for the user to read: a generated file with code actions in an editor, and text in a terminal. */
export interface Report {
  /** The file's name, without `.md`. A later report of that name replaces this one. */
  readonly name: string;
  readonly title: string;
  readonly sections: readonly ReportSection[];
  /** Offered on every line. */
  readonly actions?: readonly ReportAction[];
  /** Makes the report again, which is done after each of its actions. */
  readonly refresh?: () => Report | Promise<Report>;
}

export interface ReportPage {
  readonly text: string;
  /** By line, from zero. */
  readonly actions: readonly (readonly ReportAction[])[];
}

export function markupOf(section: ReportSection): Markup {
  if ('markup' in section) return section.markup;
  return [table([section.columns, ...section.rows.map(({ cells }) => cells)])];
}

export function layOutReport({ title, sections }: Report): ReportPage {
  const lines: string[] = [];
  const actions: (readonly ReportAction[])[] = [];
  for (const section of [{ markup: [heading(1, title)] }, ...sections] as ReportSection[]) {
    const written = toMarkdownText(markupOf(section));
    if (written === '') continue;
    // The line end that closes the section gives the blank line after it. A table starts with two lines of heading.
    written.split('\n').forEach((line, index) => {
      lines.push(line);
      actions.push(('rows' in section ? section.rows[index - 2]?.actions : section.actions) ?? []);
    });
  }
  const hasRowActions = sections.some(
    (each) => 'rows' in each && each.rows.some((row) => row.actions?.length),
  );
  if (hasRowActions) {
    lines.push('To act on a row, use the code actions there.', '');
    actions.push([], []);
  }
  return { text: lines.join('\n'), actions };
}
