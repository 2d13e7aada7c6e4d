import type { Markdown } from './markdown.ts';
import { memoize } from './memo.ts';
import { markdownAround, matchesInProse, settingAt, type Prose } from './prose.ts';
import { spanAt, spanHolding, type Span } from './span.ts';

/** A relative path as a page writes it. */
export interface WrittenPath {
  /** Decoded, with `/`. Empty in a link to an anchor of the same page. */
  readonly path: string;
  /** The path alone: no folder variable, query or anchor. */
  readonly span: Span;
  /** The folder that a variable before the path stands for, as in `${CLAUDE_SKILL_DIR}/x.md`. */
  readonly base?: 'skill' | 'plugin';
  readonly isLink: boolean;
  /** Without the `#`. */
  readonly anchor?: { readonly name: string; readonly span: Span };
}

export interface PathMention extends WrittenPath {
  /** `fence` is a fence of shell commands; other fences mention nothing. */
  readonly form: 'link' | 'code' | 'text' | 'fence';
}

const DESTINATION = String.raw`(?![A-Za-z][\w+.-]{0,30}:)(<[^<>\n]{1,500}>|(?:[^\s()]|\([^\s()]{0,100}\)){1,500})`;
const TITLE = String.raw`(?:\s{1,20}(?:"[^"\n]{0,300}"|'[^'\n]{0,300}'))?`;
const LINK_TAIL = new RegExp(
  String.raw`\](?:(\( {0,9})${DESTINATION}${TITLE} {0,9}\)|(: {0,9})(?=[^\s.#/]{0,99}[.#/]\S)${DESTINATION}${TITLE}(?=[ \t]*$))`,
  'gm',
);
// Starting at the extension and looking back is several times quicker than trying every word.
const LOOK_BACK = String.raw`(?![\w/(-]|\.\w)(?<=([\w./@+~\u00c0-\u1fff\u3040-\ud7ff-]{1,200}))`;
const FILE_NAMES = {
  any: new RegExp(String.raw`\.[A-Za-z][A-Za-z\d]{0,11}${LOOK_BACK}`, 'g'),
  'pages-and-scripts': new RegExp(String.raw`\.(?:md|MD|py|sh)${LOOK_BACK}`, 'g'),
};
const FOLDER_VARIABLE =
  /(?:\$\{?|\{\{?|<)(?:(?:CLAUDE_|MEVEDEL_)?(?:(?:skill|base)[-_]?(?:dir|root|path)|(plugin)[-_]?root))(?:\}\}?|>)?/i;
const LEADING_VARIABLE = new RegExp(`^${FOLDER_VARIABLE.source}/`, 'i');
export const TRAILING_VARIABLE: RegExp = new RegExp(`${FOLDER_VARIABLE.source}"?$`, 'i');

/** Every path that may be a link or name a file, in document order. Nothing is parsed: `confirmPath` does that. */
export function writtenPaths(prose: Prose, names: keyof typeof FILE_NAMES = 'any'): WrittenPath[] {
  const { text } = prose.file;
  const tails = text.includes('](') || text.includes(']:') ? matchesInProse(prose, LINK_TAIL) : [];
  const paths = tails.flatMap((tail) => readDestination(tail) ?? []);
  const tailSpans = tails.map((tail) => spanAt(tail.index, tail[0].length));
  for (const match of matchesInProse(prose, FILE_NAMES[names], isShellFence)) {
    const token = match[1] as string;
    const span = spanAt(match.index + match[0].length - token.length, token.length);
    const found = spanHolding(tailSpans, match.index) ? undefined : readFileName(text, token, span);
    if (found) paths.push(found);
  }
  return tails.length === 0 ? paths : paths.sort((a, b) => a.span.start - b.span.start);
}

/** Asks the parser whether a written path is what it looks like. */
export function confirmPath(prose: Prose, written: WrittenPath): PathMention | undefined {
  const { start } = written.span;
  const markdown = markdownAround(prose, start);
  if (written.isLink)
    return spanHolding(linkSpansOf(markdown), start) ? { ...written, form: 'link' } : undefined;
  // The text of a link is a label, whatever it looks like.
  if (spanHolding(linkSpansOf(markdown), start)) return undefined;
  const form = settingAt(prose, start);
  if (form !== 'fence') return form === 'comment' ? undefined : { ...written, form };
  const fence = spanHolding(markdown.code, start);
  return fence?.kind === 'fence' && isShellFence(fence.info) ? { ...written, form } : undefined;
}

/** An image in a link is covered by that link. */
const linkSpansOf = memoize(({ links }: Markdown): Span[] => {
  const outermost: Span[] = [];
  for (const link of links) if (link.start >= (outermost.at(-1)?.end ?? 0)) outermost.push(link);
  return outermost;
});

export function isShellFence(info: string): boolean {
  return /^(?:(?:ba|z|pw)?sh|shell|console|powershell|!)(?:\s|$)/.test(info);
}

function readDestination(tail: RegExpExecArray): WrittenPath | undefined {
  const lead = tail[1] ?? tail[3] ?? '';
  const raw = tail[2] ?? tail[4] ?? '';
  const destination = raw[0] === '<' && raw.endsWith('>') ? raw.slice(1, -1) : raw;
  const start = tail.index + 1 + lead.length + (destination === raw ? 0 : 1);
  if (/^[/~\\]|^[A-Za-z][\w+.-]*:/.test(destination)) return undefined;
  const variable = LEADING_VARIABLE.exec(destination);
  const pathStart = variable?.[0].length ?? 0;
  const pathEnd = destination.search(/[?#]|$/);
  const hash = destination.indexOf('#');
  const name = hash < 0 ? '' : destination.slice(hash + 1);
  return {
    path: decodePath(destination.slice(pathStart, pathEnd)),
    span: { start: start + pathStart, end: start + pathEnd },
    base: baseOf(variable),
    isLink: true,
    anchor: name ? { name: decodePath(name), span: spanAt(start + hash + 1, name.length) } : undefined,
  };
}

function readFileName(text: string, token: string, span: Span): WrittenPath | undefined {
  const previous = text[span.start - 1] ?? '';
  const slash = token[0] === '/' ? 0 : previous === '$' ? token.indexOf('/') : -1;
  if (slash >= 0) {
    const pathStart = span.start + slash + 1;
    const base = baseOf(TRAILING_VARIABLE.exec(text.slice(Math.max(0, pathStart - 32), pathStart - 1)));
    const path = token.slice(slash + 1);
    return base && { path, span: spanAt(pathStart, path.length), base, isLink: false, anchor: undefined };
  }
  // What follows a placeholder or a wildcard is only the end of a name.
  const isFragment =
    '}>]\\%$'.includes(previous || ' ') || /^(?:[-_~]|\.(?!\.?\/|\w+\/skills\/))/.test(token);
  if (isFragment) return undefined;
  const path = token[0] === '@' ? token.slice(1) : token;
  const start = span.end - path.length;
  return { path, span: { start, end: span.end }, base: undefined, isLink: false, anchor: undefined };
}

function baseOf(variable: RegExpExecArray | null): WrittenPath['base'] {
  if (!variable) return undefined;
  return variable[1] ? 'plugin' : 'skill';
}

export function decodePath(written: string): string {
  if (!/[%\\&]/.test(written)) return written;
  const unescaped = written.replace(/\\([!-/:-@[-`{-~])/g, '$1').replaceAll('&amp;', '&');
  try {
    return decodeURIComponent(unescaped);
  } catch {
    return unescaped;
  }
}
