import type { Report } from './report.ts';

interface Format {
  /** A code host takes paths from the top of the repository, wherever the job runs. */
  readonly isForCodeHost: boolean;
  /** Whether it ends in the summary that people read. */
  readonly hasSummary: boolean;
  load(): Promise<(report: Report) => string>;
}

export const FORMATS = {
  text: { isForCodeHost: false, hasSummary: true, load: async () => (await import('./text.ts')).formatText },
  json: { isForCodeHost: false, hasSummary: false, load: async () => (await import('./json.ts')).formatJson },
  sarif: {
    isForCodeHost: true,
    hasSummary: false,
    load: async () => (await import('./sarif.ts')).formatSarif,
  },
  github: {
    isForCodeHost: true,
    hasSummary: true,
    load: async () => (await import('./github.ts')).formatGithub,
  },
  gitlab: {
    isForCodeHost: true,
    hasSummary: false,
    load: async () => (await import('./gitlab.ts')).formatGitlab,
  },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;
