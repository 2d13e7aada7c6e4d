/** Matches the words before a path that make it an output. */
export const WRITES =
  /\b(?:creat|writ|generat|sav|emit|produc|stor|add|append|export|scaffold|mov|renam|delet|remov|plac|extract)(?:e|es|s|ed|ing|ten)?\b(?:(?: [^\s.;:]+){0,6} (?:(?<!according |refer )to|into|as|at|under|called|named)|(?: (?:an?|the|new|file|it in|them in))*):?[\s`*_"(]*$|(?:\s>>?|\s-o|--out(?:put)?|\b[Oo]utputs?\W*:|→|(?:保存|写入|生成|输出|创建|新建)[到至为在]?[:：]?)[\s`*"=]*$/i;

/** Matches a sentence that is about the user's files. */
export const IS_USERS =
  /\b(?:your|user's|project's|repo(?:sitory)?'s|their|existing|target|(?:the|this) (?:project|repo|repository|app|workspace))\b/i;

/** The end of the words before a path, from the start of its sentence. */
export function lastSentence(before: string): string {
  return before.split(/(?<![Ee]\.g|i\.e)[.!?] /).at(-1) ?? '';
}
