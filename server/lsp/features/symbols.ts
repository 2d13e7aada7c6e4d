import { SymbolKind, type DocumentSymbol, type SymbolInformation } from 'vscode-languageserver';
import { rangeOf } from '../../app/positions.ts';
import { displayPath } from '../../ide/describe.ts';
import { findSkills } from '../../ide/find-skills.ts';
import { outlineOf, type OutlineNode } from '../../ide/outline.ts';
import { placeOfSkill } from '../../ide/place.ts';
import type { TextFile } from '../../syntax/text-file.ts';
import { toLocation } from '../convert.ts';
import type { Feature } from '../feature.ts';
import { unlessCancelled } from '../session.ts';

export const SYMBOL_KINDS: Record<OutlineNode['kind'], SymbolKind> = {
  skill: SymbolKind.Module,
  field: SymbolKind.Property,
  argument: SymbolKind.Variable,
  section: SymbolKind.String,
  attachment: SymbolKind.Interface,
  injection: SymbolKind.Function,
};

export const symbols: Feature = (session) => {
  const { connection, workspaces, capabilities } = session;

  const toTree = (file: TextFile, node: OutlineNode): DocumentSymbol => ({
    name: node.name,
    kind: SYMBOL_KINDS[node.kind],
    range: rangeOf(file, node.span),
    selectionRange: rangeOf(file, node.nameSpan),
    children: node.children.map((child) => toTree(file, child)),
  });
  const toList = (file: TextFile, node: OutlineNode, containerName?: string): SymbolInformation[] => [
    {
      name: node.name,
      kind: SYMBOL_KINDS[node.kind],
      location: toLocation(session, { file, span: node.span }),
      containerName,
    },
    ...node.children.flatMap((child) => toList(file, child, node.name)),
  ];

  connection.onDocumentSymbol(async ({ textDocument }) => {
    const document = (await session.locate(textDocument.uri))?.document;
    if (!document) return null;
    return capabilities.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport
      ? outlineOf(document).map((node) => toTree(document.file, node))
      : outlineOf(document).flatMap((node) => toList(document.file, node));
  });

  connection.onWorkspaceSymbol(async ({ query }, token) => {
    await unlessCancelled(workspaces.allIndexed(), token);
    // Workspaces share the skills at home.
    const found = new Map<string, SymbolInformation>();
    for (const snapshot of workspaces.all().map((workspace) => workspace.indexedSnapshot())) {
      for (const skill of findSkills(snapshot, query)) {
        found.set(skill.path, {
          name: snapshot.nameOf(skill),
          kind: SYMBOL_KINDS.skill,
          location: toLocation(session, placeOfSkill(skill)),
          containerName: displayPath(snapshot, skill.folder),
        });
      }
    }
    return [...found.values()];
  });

  return { documentSymbolProvider: { label: 'skillwright' }, workspaceSymbolProvider: true };
};
