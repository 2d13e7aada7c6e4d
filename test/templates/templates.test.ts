// One test file, so that one browser serves them all.
export * from './pages.ts';
export * from './dashboard.ts';
export * from './data-table.ts';
