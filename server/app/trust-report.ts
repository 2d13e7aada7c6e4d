import { plural } from '../../shared/plural.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { shownPath } from '../prepare/hooks/layers.ts';
import type { TrustSubject } from '../prepare/trust.ts';
import { code, codeBlock, heading, joined, paragraph, visible, type Markup } from '../syntax/markup.ts';
import type { Report } from '../syntax/report.ts';

export function trustQuestion(snapshot: Snapshot, subjects: readonly TrustSubject[]): string {
  const [first] = subjects;
  const what =
    first && subjects.length === 1 ? visible(shownPath(snapshot, first.path)) : `${subjects.length} files`;
  const counts = Object.entries({
    command: subjects.flatMap(({ injections }) => injections).length,
    hook: subjects.flatMap(({ hooks }) => hooks).length,
    grant: subjects.flatMap(({ grants }) => grants).length,
  }).flatMap(([noun, count]) => (count === 0 ? [] : plural(count, noun)));
  return `Trust ${what} of this project (${counts.join(', ')})?`;
}

/** Every command, hook and grant, whole. */
export function trustReport(snapshot: Snapshot, subjects: readonly TrustSubject[]): Report {
  return {
    name: 'trust',
    title: 'What this project could run',
    sections: subjects.map((subject) => ({
      markup: [heading(2, visible(shownPath(snapshot, subject.path))), ...describeRights(subject)],
      actions: [{ title: 'Open the file', command: 'open', input: { path: subject.path } }],
    })),
  };
}

export function describeRights({
  injections,
  hooks,
  grants,
  namedFiles,
}: Omit<TrustSubject, 'path' | 'hash'>): Markup {
  const listed = (lead: string, items: readonly string[]): Markup =>
    items.length > 0 ? [paragraph(lead, ...joined(items.map((item) => code(visible(item)))))] : [];
  const isHeader = injections[0]?.language === 'javascript';
  const shown = (command: string, language: string): Markup[number] =>
    codeBlock(visible(command, '\n\t'), language === 'elisp' || language === 'javascript' ? language : 'sh');
  return [
    ...(injections.length > 0
      ? [paragraph(`Runs when ${isHeader ? 'an agent loads it' : 'it is invoked'}:`)]
      : []),
    ...injections.map(({ language, command }) => shown(command, language)),
    ...hooks.flatMap(({ event, matcher, type, command }) => [
      paragraph(`Runs on ${event}`, ...(matcher ? [' for ', code(visible(matcher))] : []), ':'),
      shown(command, type),
    ]),
    ...listed('Allows without asking: ', grants),
    ...listed('Uses its own files: ', namedFiles),
  ];
}
