// What a reviewer is asked to return, and how that is read.
import path from 'node:path';
import * as z from 'zod';
import { failure, messageOf, type Failure } from '../../../shared/failure.ts';
import { plural } from '../../../shared/plural.ts';
import { joinBlocks } from '../../prepare/prompt.ts';
import type { Ports } from '../ports.ts';

/** The bundled `review` skill from its method on, so that `/review` and `$review` ask for the same. */
export function reviewContract({ disk, environment: { packageFolder = '' } }: Ports): string | Failure {
  const file = path.join(packageFolder, 'skills', 'review', 'SKILL.md');
  const contract = /^## Method\b[^]*/m.exec(disk.read(file, Infinity)?.file.text ?? '')?.[0];
  return contract?.trimEnd() ?? failure('unreadable-file', `${file} is damaged. Install skillwright again.`);
}

const finding = z
  .object({
    title: z.string().trim().min(1),
    body: z.string().trim(),
    priority: z.int().min(0).max(3),
    path: z.string().min(1),
    line: z.int().min(1),
    endLine: z.int().nullish(),
  })
  .refine(({ line, endLine }) => (endLine ?? line) >= line, {
    path: ['endLine'],
    error: 'it is before line',
  });

const review = z.object({
  findings: z.array(finding),
  verdict: z.enum(['correct', 'incorrect']),
  summary: z.string().trim(),
});

export type Finding = z.infer<typeof finding>;
export type Review = z.infer<typeof review>;

/** The findings come back the most urgent first, which is the order of their numbers. */
export function parseReview(report: string): ({ ok: true } & Review) | Failure {
  // Models put a sentence before the object, or a fence around it, however they are asked.
  const json = report
    .slice(Math.max(report.search(/^ ?\{/m), 0))
    .trimEnd()
    .replace(/\n```$/, '');
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    return invalid(messageOf(error));
  }
  const { data, error } = review.safeParse(value);
  if (data) return { ok: true, ...data, findings: data.findings.toSorted((a, b) => a.priority - b.priority) };
  const [issue] = error.issues;
  return invalid([issue?.path.join('.'), issue?.message].filter(Boolean).join(': '));
}

export function headlineOf({ findings, verdict }: Review): string {
  return `${verdict}, with ${findings.length > 0 ? plural(findings.length, 'finding') : 'no findings'}`;
}

/** As Markdown, which a reviewer's words are already. */
export function renderReview(found: Review, label: string): string {
  const items = found.findings.map(({ title, body, priority, path: file, line, endLine }, index) => {
    const marker = `${index + 1}. `;
    const place = `${file}:${line}${endLine && endLine > line ? `-${endLine}` : ''}`;
    const text = `[P${priority}] ${oneLine(title)} (${oneLine(place)})\n${body}`.trimEnd();
    return marker + text.replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`);
  });
  return joinBlocks(`Review of ${label}: ${headlineOf(found)}.`, found.summary, ...items);
}

export function oneLine(text: string): string {
  return text.replace(/\s*[\r\n]\s*/g, ' ');
}

function invalid(reason: string): Failure {
  return failure(
    'invalid-review',
    `The review is not the JSON that was asked for (${oneLine(reason)}), so it is shown as it came.`,
  );
}
