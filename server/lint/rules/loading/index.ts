import type { Rule } from '../../rule.ts';
import { byteOrderMark } from './byte-order-mark.ts';
import { fileEncoding } from './file-encoding.ts';
import { limitExceeded } from './limit-exceeded.ts';
import { skillFilenameCase } from './skill-filename-case.ts';
import { unreadableFile } from './unreadable-file.ts';

export const LOADING_RULES: readonly Rule[] = [
  byteOrderMark,
  fileEncoding,
  limitExceeded,
  skillFilenameCase,
  unreadableFile,
];
