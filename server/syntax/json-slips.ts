/** Where a text stops being JSON, and why. */
export interface JsonSlip {
  readonly offset: number;
  readonly cause: string;
}

/** A string, a comma before a closing bracket, a comment, or a word that stands outside every string. */
const TOKEN =
  /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|(?<comma>,)(?=\s*[\]}])|(?<comment>\/[/*])|(?<word>[^ \t\r\n"[\]{},:/]+|\/)/g;
const LITERAL = /^(?:true|false|null|-?\d[\d.eE+-]*)$/;
const ESCAPE = /\\(["\\/bfnrt]|u[\da-fA-F]{4})?/g;

/** The first of the slips that people make. V8 names none of them, and for some gives no place. */
export function findJsonSlip(text: string): JsonSlip | undefined {
  for (const { 0: token, groups = {}, index: offset } of text.matchAll(TOKEN)) {
    if (groups.comma) return { offset, cause: 'a comma stands before a closing bracket' };
    if (groups.comment) return { offset, cause: 'JSON has no comments' };
    if (groups.word && !LITERAL.test(token)) return { offset, cause: causeOfWord(token) };
    for (const { 1: escaped, index } of token.matchAll(ESCAPE))
      if (!escaped) return { offset: offset + index, cause: 'a backslash must be written twice' };
  }
  return undefined;
}

function causeOfWord(word: string): string {
  if (word.startsWith('<<<<<<<')) return 'a merge conflict is not resolved';
  if (word.startsWith('```')) return 'a Markdown fence stands around it';
  if (/[\s\u200B]/.test(word)) return 'a blank is no ordinary space';
  if (/^(?:true|false|null)$/i.test(word)) return `\`${word}\` must be in lower case`;
  return 'text must stand in straight double quotes';
}
