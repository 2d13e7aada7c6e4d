import { LIMITS } from '../../shared/limits.ts';
import { scanFences } from './fence-scan.ts';
import { readMarkdown } from './markdown.ts';
import { lazy } from './memo.ts';
import { isEscaped, lineAround, spanAt, spanHolding, type Span } from './span.ts';

/** A `$word` that is neither escaped, quoted nor code. Whether it names a skill is for the planner to say. */
export interface Candidate {
  /** Of the `$`. */
  readonly start: number;
  /** All the name characters after it, a sentence's full stop included. */
  readonly run: string;
  /** Given where it is the label of a `[$name](skill://…)` link. `address` is absent if the link is cut short. */
  readonly pin?: { readonly span: Span; readonly address?: string };
}

const candidatePattern = lazy(() => /(?<![\p{L}\p{N}_])\$([\w.:-]+)/gu);
const PIN_TAIL = /\]\((skill:[^\s()]*)(\))?/y;
const ONE_LINE_CODE = /(?<![`\\])(`{1,3})(?!`).*?(?<!`)\1(?!`)/g;
const quotePattern = lazy(() => /"|(?<![\p{L}\p{N}_])'|'(?![\p{L}\p{N}_])/gu);

export function findCandidates(text: string): Candidate[] {
  const isLiteral = literalPlaces(text);
  const candidates: Candidate[] = [];
  for (const { 1: run = '', index: start } of text.matchAll(candidatePattern())) {
    const isInPin = start < (candidates.at(-1)?.pin?.span.end ?? 0);
    if (!isInPin && !isLiteral(start)) candidates.push({ start, run, pin: pinAround(text, start, run) });
    // The planner refuses such a draft.
    if (candidates.length > LIMITS.draftMentions) break;
  }
  return candidates;
}

/** Says of a `$` whether it is only text. Ask in the order of the text. */
export function literalPlaces(text: string): (offset: number) => boolean {
  let code: readonly Span[] | undefined;
  let line = { end: -1, quoted: [] as Span[] };
  return (offset) => {
    code ??= /`|~~~/.test(text) ? codeOf(text) : [];
    if (isEscaped(text, offset) || spanHolding(code, offset)) return true;
    if (offset > line.end) {
      const span = lineAround(text, offset);
      line = { end: span.end, quoted: quotedSpans(text, span, code) };
    }
    return spanHolding(line.quoted, offset) !== undefined;
  };
}

export function pinText(name: string, address: string): string {
  return `[$${name}](${address})`;
}

function codeOf(text: string): readonly Span[] {
  if (hasTooManyNodes(text)) return codeByLook(text);
  const { code, tooDeep, isTooSlow } = readMarkdown(text);
  return code.length === 0 && (tooDeep || isTooSlow) ? codeByLook(text) : code;
}

/** A draft may be eight times the size of a skill, and its tree would then fill the heap. */
function hasTooManyNodes(text: string): boolean {
  const { draftMarks } = LIMITS;
  return text.length > LIMITS.fileBytes && text.split(/[\n`*_[<>]/, draftMarks + 2).length > draftMarks + 1;
}

/** Plain fences, and code spans within a line. These stay text also where the parser has given up on the draft. */
function codeByLook(text: string): Span[] {
  const { blocks } = scanFences(text, 0);
  const code: Span[] = [...blocks];
  for (const { 0: span, index } of text.matchAll(ONE_LINE_CODE))
    if (!spanHolding(blocks, index)) code.push(spanAt(index, span.length));
  return code.sort((a, b) => a.start - b.start);
}

function pinAround(text: string, start: number, run: string): Candidate['pin'] {
  if (text[start - 1] !== '[') return undefined;
  PIN_TAIL.lastIndex = start + 1 + run.length;
  const [tail, address, closer] = PIN_TAIL.exec(text) ?? [];
  if (tail === undefined) return undefined;
  return { span: spanAt(start - 1, 2 + run.length + tail.length), address: closer && address };
}

/** Pairs the quotes of one line from left to right. */
function quotedSpans(text: string, line: Span, code: readonly Span[]): Span[] {
  const marks = [...text.slice(line.start, line.end).matchAll(quotePattern())]
    .map(({ index }) => line.start + index)
    .filter((offset) => !isEscaped(text, offset) && !spanHolding(code, offset));
  const lastOfKind = new Map(marks.map((offset) => [text[offset], offset]));
  const spans: Span[] = [];
  let opener: number | undefined;
  for (const offset of marks) {
    if (opener === undefined) {
      if (lastOfKind.get(text[offset]) !== offset) opener = offset;
    } else if (text[offset] === text[opener]) {
      spans.push({ start: opener, end: offset + 1 });
      opener = undefined;
    }
  }
  return spans;
}
