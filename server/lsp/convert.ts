import path from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  DiagnosticSeverity,
  type Diagnostic as LspDiagnostic,
  type Location,
  type MarkupContent,
  type MarkupKind,
} from 'vscode-languageserver';
import { rangeOf } from '../app/positions.ts';
import type { Place } from '../ide/place.ts';
import type { Diagnostic } from '../lint/lint.ts';
import { rulePagePath } from '../lint/rule-page.ts';
import { toMarkdownText, toPlainText, type Markup } from '../syntax/markup.ts';
import type { Session } from './session.ts';

export function toLocation({ uris }: Session, { file, span }: Place): Location {
  return { uri: uris.uriOf(file.path), range: rangeOf(file, span) };
}

export function toMarkupContent(markup: Markup, formats: readonly MarkupKind[] | undefined): MarkupContent {
  return formats?.includes('markdown')
    ? { kind: 'markdown', value: toMarkdownText(markup) }
    : { kind: 'plaintext', value: toPlainText(markup) };
}

export function toDiagnostic(session: Session, diagnostic: Diagnostic): LspDiagnostic {
  const { file, span, rule, severity, message, help, related } = diagnostic;
  return {
    range: rangeOf(file, span),
    severity: severity === 'error' ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    source: 'skillwright',
    code: rule,
    codeDescription: linkTo(session, rule),
    message: help ? `${message} ${help}` : message,
    relatedInformation: related?.map((place) => ({
      location: toLocation(session, place),
      message: place.message,
    })),
  };
}

/** The rule's page in the installed manual, which is of this very version and needs no network. */
function linkTo({ ports }: Session, rule: string): LspDiagnostic['codeDescription'] {
  const { packageFolder } = ports.environment;
  if (!packageFolder) return undefined;
  return { href: pathToFileURL(path.join(packageFolder, rulePagePath(rule))).href };
}
