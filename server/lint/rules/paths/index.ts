import type { Rule } from '../../rule.ts';
import { brokenAnchor } from './broken-anchor.ts';
import { brokenLink } from './broken-link.ts';
import { hardcodedPath } from './hardcoded-path.ts';
import { linkOutsideSkill } from './link-outside-skill.ts';
import { missingBundledFile } from './missing-bundled-file.ts';
import { pathCaseMismatch } from './path-case-mismatch.ts';
import { unreferencedFile } from './unreferenced-file.ts';

export const PATH_RULES: readonly Rule[] = [
  missingBundledFile,
  brokenLink,
  brokenAnchor,
  pathCaseMismatch,
  hardcodedPath,
  linkOutsideSkill,
  unreferencedFile,
];
