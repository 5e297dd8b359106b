const mayOnlyImport = (folder, ...allowed) => ({
  name: `${folder}-imports`,
  comment: `${folder} may import only ${[folder, ...allowed].join(', ')}`,
  severity: 'error',
  from: { path: `^src/${folder}/` },
  to: {
    path: '^src/',
    pathNot: `^src/(${[folder, ...allowed].join('|')})/`,
    // The renderer and the preload know the other side's types, and none of its code.
    ...(['renderer', 'preload'].includes(folder) && { dependencyTypesNot: ['type-only'] }),
  },
});

/** The folders of each layer, from the top down. A folder may import only from those after it, so there is no cycle. */
const ORDER = {
  core: [
    'release',
    'review',
    'variants',
    'drawing',
    'overlay',
    'runs',
    'cleaning',
    'audit',
    'vision',
    'tools',
    'similarity',
    'compare',
    'editing',
    'programs',
    'tables',
    'parsers',
    'regions',
    'grading',
    'solver',
    'relations',
    'chat',
    'geometry',
    'problem',
    'language',
    'common',
  ],
  engine: [
    'server',
    'housekeeping',
    'release',
    'review',
    'variants',
    'curation',
    'runs',
    'datasets',
    'backups',
    'models',
    'vision',
    'problems',
    'api',
    'jobs',
    'images',
    'store',
  ],
  renderer: [
    'shell',
    'workspace',
    'annotate',
    'gallery',
    'cleaning',
    'review',
    'variants',
    'audit',
    'detect',
    'runs',
    'models',
    'datasets',
    'editor',
    'widgets',
    'state',
  ],
};

/** Types and dynamic imports count too. A folder that is not in the order may be imported by none. */
const inOrder = ([layer, folders]) =>
  folders.map((folder, index) => ({
    name: `${layer}-${folder}-imports`,
    comment: `${layer}/${folder} may import only the folders after it in ORDER`,
    severity: 'error',
    from: { path: `^src/${layer}/${folder}/` },
    to: { path: `^src/${layer}/`, pathNot: `^src/${layer}/(${folders.slice(index).join('|')})/` },
  }));

module.exports = {
  forbidden: [
    mayOnlyImport('core'),
    mayOnlyImport('library', 'core'),
    mayOnlyImport('engine', 'core'),
    mayOnlyImport('cli', 'engine', 'core'),
    mayOnlyImport('main', 'engine', 'core'),
    mayOnlyImport('preload', 'core'),
    mayOnlyImport('renderer', 'core'),
    ...Object.entries(ORDER).flatMap(inOrder),
    {
      name: 'node-only-in-node',
      severity: 'error',
      from: { path: '^src/(core|library|renderer|preload)/' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'electron-only-in-main',
      severity: 'error',
      from: { path: '^src/', pathNot: '^src/(main|preload)/' },
      to: { path: '^(node_modules/)?electron($|/)' },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only', 'dynamic-import'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
