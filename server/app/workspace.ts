import { skillAt } from '../catalog/documents.ts';
import type { Files } from '../catalog/files.ts';
import { enabledPlugins, skillRootsOf } from '../catalog/plugin-registry.ts';
import type { Plugin } from '../catalog/plugin.ts';
import { emptyScan, scanRepository, type RepositoryScan } from '../catalog/repository-scan.ts';
import { findRoots, scanRoots, type RootScan } from '../catalog/roots.ts';
import { Snapshot } from '../catalog/snapshot.ts';
import { finish, type Steps } from '../catalog/walk.ts';
import type { Preview } from '../prepare/preview.ts';
import { lazy } from '../syntax/memo.ts';
import { readConfiguration, type Configuration } from './configuration.ts';
import type { FileStore } from './file-store.ts';
import type { Ports } from './ports.ts';

/** Where the files of a workspace are. It outlives edits: only files that come or go outdate it. */
interface Layout {
  readonly revision: number;
  readonly configuration: Configuration;
  readonly plugins: () => readonly Plugin[];
  readonly found: () => ReturnType<typeof findRoots>;
  rootScan?: RootScan;
  repositoryScan?: RepositoryScan;
}

type View = 'live' | 'saved' | 'indexed';

/** One project: hands out snapshots, and keeps what they have in common. */
export class Workspace {
  readonly project: string;
  readonly ports: Ports;
  readonly store: FileStore;
  /** False for a folder too large to be one project, such as the home folder: only its roots are read. */
  readonly walksRepository: boolean;
  /** The prompt that was last shown, until the next one is prepared. */
  preview: Preview | undefined;
  readonly #snapshots = new Map<View, { revision: number; layout: Layout; snapshot: Snapshot }>();
  #configuration: Configuration;
  #layout: Layout | undefined;
  #indexedLayout: Layout | undefined;

  static async open(
    ports: Ports,
    store: FileStore,
    project: string,
    walksRepository = true,
  ): Promise<Workspace> {
    const configuration = await readConfiguration(store.saved, project, ports.environment);
    return new Workspace(ports, store, project, walksRepository, configuration);
  }

  private constructor(
    ports: Ports,
    store: FileStore,
    project: string,
    walksRepository: boolean,
    configuration: Configuration,
  ) {
    this.ports = ports;
    this.store = store;
    this.project = project;
    this.walksRepository = walksRepository;
    this.#configuration = configuration;
  }

  get configuration(): Configuration {
    return this.#configuration;
  }

  async reloadConfiguration(): Promise<void> {
    const { store, project, ports } = this;
    this.#configuration = await readConfiguration(
      store.saved,
      project,
      ports.environment,
      this.#configuration,
    );
  }

  /** The present state, open buffers included. Its first use may walk the disk. */
  snapshot(): Snapshot {
    const layout = this.#currentLayout();
    return this.#snapshotOf(
      layout === this.#indexedLayout ? 'indexed' : 'live',
      this.store.live,
      layout,
      true,
    );
  }

  /** The present state of the saved files. */
  savedSnapshot(): Snapshot {
    return this.#snapshotOf('saved', this.store.saved, this.#currentLayout(), true);
  }

  /** Present texts in the layout that `index` last finished. It never walks, so a keystroke can wait for it. */
  indexedSnapshot(): Snapshot {
    const layout = this.#indexedLayout;
    return this.#snapshotOf(
      'indexed',
      this.store.live,
      layout ?? this.#currentLayout(),
      layout !== undefined,
    );
  }

  /** Walks and parses whatever is not cached yet. */
  *index(): Steps<void> {
    const layout = this.#currentLayout();
    const rootScan = (layout.rootScan ??= yield* scanRoots(this.store.live, layout.found()));
    const repositoryScan = (layout.repositoryScan ??= yield* this.#scanRepository());
    for (const paths of [...rootScan.roots.map((root) => root.skillPaths), repositoryScan.paths.skill]) {
      for (const path of paths) yield void skillAt(this.store.live, path);
    }
    if (this.#indexedLayout === undefined) this.#snapshots.delete('indexed');
    this.#indexedLayout = layout;
  }

  #currentLayout(): Layout {
    const { store, project, ports, configuration } = this;
    const revision = store.layoutRevision;
    if (this.#layout?.revision !== revision || this.#layout.configuration !== configuration) {
      const plugins = lazy(() => enabledPlugins(store.saved, project, ports.environment, configuration));
      const found = lazy(() => {
        const ofPlugins = plugins().flatMap((plugin) => skillRootsOf(store.saved, project, plugin));
        return findRoots(store.live, project, ports.environment, configuration, ofPlugins);
      });
      this.#layout = { revision, configuration, plugins, found };
    }
    return this.#layout;
  }

  *#scanRepository(): Steps<RepositoryScan> {
    return this.walksRepository ? yield* scanRepository(this.store.live, this.project) : emptyScan();
  }

  #snapshotOf(view: View, files: Files, layout: Layout, isIndexed: boolean): Snapshot {
    const revision = view === 'saved' ? this.store.savedRevision : this.store.revision;
    const cached = this.#snapshots.get(view);
    if (cached?.revision === revision && cached.layout === layout) return cached.snapshot;
    const edited = view !== 'saved' && cached?.layout === layout && this.store.editedSince(cached.revision);
    const snapshot = edited
      ? cached.snapshot.afterEditing(edited)
      : this.#newSnapshot(files, layout, isIndexed);
    this.#snapshots.set(view, { revision, layout, snapshot });
    return snapshot;
  }

  #newSnapshot(files: Files, layout: Layout, isIndexed: boolean): Snapshot {
    const { live } = this.store;
    return new Snapshot({
      project: this.project,
      files,
      environment: this.ports.environment,
      settings: layout.configuration.settings,
      disabled: layout.configuration.disabled,
      isIndexed,
      bindingsOf: (composer) => this.store.bindingsOf(composer),
      plugins: layout.plugins,
      roots: () => layout.found().roots,
      rootScan: () =>
        isIndexed
          ? (layout.rootScan ??= finish(scanRoots(live, layout.found())))
          : { roots: [], passedOver: [] },
      repositoryScan: () =>
        isIndexed ? (layout.repositoryScan ??= finish(this.#scanRepository())) : emptyScan(),
    });
  }
}
